"""Pictures that go with a problem."""

from io import BytesIO

from PIL import Image, ImageOps

from geotutor.importing.items import check_size
from kg.tables import Words
from solver.errors import InputError

FORMATS = ("PNG", "JPEG", "GIF", "BMP", "TIFF", "WEBP")
MAX_PIXELS = 50_000_000  # the largest phone cameras
MAX_SIDE = 1400  # prints sharply at the width of a page
MAX_KEPT_BYTES = 1_000_000

NOT_A_PICTURE = Words("That picture can't be read. Save it as PNG or JPEG.", "读不了这张图片，请另存为 PNG 或 JPEG。")
TOO_MANY_PIXELS = Words("That picture is over the limit of 50 megapixels.", "图片超过了 5000 万像素的上限。")


def checked_picture(data: bytes) -> bytes:
    """A PNG or JPEG of bounded size, upright and without the camera's notes, such as where it was taken."""
    check_size(len(data))
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            opened.load()
            is_small = max(opened.size) <= MAX_SIDE and len(data) <= MAX_KEPT_BYTES
            if is_small and opened.format in ("PNG", "JPEG") and not opened.getexif():
                return data
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise InputError("too_large", TOO_MANY_PIXELS) from error
    except (OSError, SyntaxError, ValueError) as error:
        raise InputError("picture", NOT_A_PICTURE) from error
    picture.thumbnail((MAX_SIDE, MAX_SIDE))
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return min((_saved(paper, kind) for kind in ("PNG", "JPEG")), key=len)


def _saved(picture: Image.Image, kind: str) -> bytes:
    file = BytesIO()
    picture.save(file, kind, quality=85)
    return file.getvalue()
