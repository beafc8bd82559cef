"""Making secrets, and keeping only their hashes."""

import hashlib
import secrets
import threading
import unicodedata
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerifyMismatchError

CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # no 0, O, 1, I or L to misread from the board

# The library's default takes 64 MiB a hash, which is 2 GB when a class signs in together.
_argon2 = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
_at_once = threading.Semaphore(4)


def new_code(length: int, alphabet: str = CODE_ALPHABET) -> str:
    return "".join(secrets.choice(alphabet) for _ in range(length))


def new_readable_secret() -> str:
    """For a person to copy by hand, such as K7QM-2XHD-9WRT."""
    return "-".join(new_code(4) for _ in range(3))


def new_token() -> str:
    return secrets.token_urlsafe(32)


def digest(text: str) -> str:
    """A fast hash: for looking things up, and for secrets too random to guess."""
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def hash_secret(secret: str) -> str:
    """A slow, salted hash: for passwords and PINs. Keyboards differ in how they spell é, hence NFKC."""
    with _at_once:
        return _argon2.hash(unicodedata.normalize("NFKC", secret))


def is_secret(secret: str, stored: str | None) -> bool:
    """With nothing stored it does the same work, so that the time taken doesn't tell which names exist."""
    expected = stored or _decoy()
    try:
        with _at_once:
            return _argon2.verify(expected, unicodedata.normalize("NFKC", secret))
    except VerifyMismatchError:
        return False


@cache
def _decoy() -> str:
    return hash_secret(new_token())
