"""Where a language model answers, and the ways in which it can fail."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias
from urllib.parse import urlsplit

from kg.tables import Words
from solver.errors import InputError

FaultCode: TypeAlias = Literal["settings", "down", "slow", "limited", "denied", "rejected", "blind", "nonsense"]
MAX_SETTING = 500

FAULTS: dict[FaultCode, Words] = {
    "settings": Words("The language model's settings are not complete or not valid.", "语言模型的设置不完整或有误。"),
    "down": Words("The language model could not be reached.", "连不上语言模型。"),
    "slow": Words("The language model took too long.", "语言模型太久没有回答。"),
    "limited": Words("The language model is getting too many requests.", "语言模型收到的请求太多了。"),
    "denied": Words("The language model did not accept its key.", "语言模型不接受所给的密钥。"),
    "rejected": Words(
        "The language model's server refused the request; its address or the model's name may be wrong.",
        "语言模型的服务器拒绝了请求，地址或模型名称可能有误。",
    ),
    "blind": Words("The language model did not take the picture.", "语言模型没有接受这张图片。"),
    "nonsense": Words(
        "The language model gave no working that passes my checks.", "语言模型没有给出能通过检查的解法。"
    ),
}
BAD_ADDRESS = Words(
    "The address should look like http://127.0.0.1:11434/v1, with no password and no “?” in it.",
    "地址应当形如 http://127.0.0.1:11434/v1，里面不能有密码或“?”。",
)
NO_MODEL = Words("Give the model's name, as its server spells it.", "请按服务器上的写法填写模型名称。")
BAD_KEY = Words("The key has a character that no key has. Copy it again.", "密钥里有不该有的字符，请重新复制。")


class EndpointFault(Exception):
    """It holds only our own words: a server's message may repeat the key or the problem."""

    def __init__(self, code: FaultCode) -> None:
        self.code, self.words = code, FAULTS[code]
        super().__init__(self.words.en)


@dataclass(frozen=True)
class Endpoint:
    """One model on an OpenAI-compatible server."""

    url: str
    model: str
    key: str = field(default="", repr=False)

    @staticmethod
    def typed(url: str, model: str, key: str = "") -> "Endpoint":
        return Endpoint(url.strip().rstrip("/"), model.strip(), key.strip())

    @property
    def shown_url(self) -> str:
        """One that is not valid may hold a password."""
        return self.url if _is_plain_address(self.url) else ""

    def check(self) -> None:
        """Raises InputError. An address is shown and backed up, so it may hold nothing secret."""
        if not _is_plain_address(self.url):
            raise InputError("address", BAD_ADDRESS)
        if not (0 < len(self.model) <= MAX_SETTING and self.model.isprintable()):
            raise InputError("model", NO_MODEL)
        if not (self.key.isascii() and self.key.isprintable()):
            raise InputError("key", BAD_KEY)


def _is_plain_address(url: str) -> bool:
    if len(url) > MAX_SETTING or not url.isprintable() or set(url) & set("@?# "):
        return False
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
