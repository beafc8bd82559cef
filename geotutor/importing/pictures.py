"""Pictures that go with a problem."""

from io import BytesIO

from PIL import Image

from solver.pictures.opening import open_picture

MAX_SIDE = 1400  # prints sharply at the width of a page
MAX_KEPT_BYTES = 1_000_000


def checked_picture(data: bytes) -> bytes:
    """A PNG or JPEG of bounded size, upright and without the camera's notes, such as where it was taken."""
    picture = open_picture(data, MAX_SIDE)
    with Image.open(BytesIO(data)) as given:
        is_small = given.size == picture.size and len(data) <= MAX_KEPT_BYTES
        if is_small and given.format in ("PNG", "JPEG") and not given.getexif():
            return data
    return min((_saved(picture, kind) for kind in ("PNG", "JPEG")), key=len)


def _saved(picture: Image.Image, kind: str) -> bytes:
    file = BytesIO()
    picture.save(file, kind, quality=85)
    return file.getvalue()
