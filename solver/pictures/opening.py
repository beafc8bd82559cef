"""A picture's bytes to upright pixels on white paper, within limits."""

from base64 import b64decode
from io import BytesIO
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from pi_heif import register_heif_opener
from PIL import Image, ImageOps

from kg.tables import Words
from solver.errors import InputError

Pixels: TypeAlias = NDArray[np.uint8]  # (height, width, 3) in RGB, or (height, width) in grey

FORMATS = ("PNG", "JPEG", "WEBP", "HEIF", "GIF", "BMP", "TIFF")
MAX_PICTURE_BYTES = 20_000_000
MAX_PIXELS = 50_000_000  # the largest phone cameras
MIN_CONTRAST = 24  # of 255; less is the grain of bare paper

NOT_A_PICTURE = Words("That picture can't be read. Save it as PNG or JPEG.", "读不了这张图片，请另存为 PNG 或 JPEG。")
TOO_MANY_BYTES = Words("That picture is over the limit of 20 MB.", "图片超过了 20 MB 的上限。")
TOO_MANY_PIXELS = Words("That picture is over the limit of 50 megapixels.", "图片超过了 5000 万像素的上限。")
NOT_BASE64 = Words('"pictures" must be a list of strings in base 64.', '"pictures" 必须是 base 64 字符串的列表。')
BLANK = Words("That picture is blank.", "这张图片是空白的。")

register_heif_opener()


def open_picture(data: bytes, max_side: int = 2000) -> Image.Image:
    """An RGB image, turned as its camera says and at most `max_side` long. Raises InputError."""
    if len(data) > MAX_PICTURE_BYTES:
        raise InputError("too_large", TOO_MANY_BYTES)
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as opened:
            if opened.width * opened.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            opened.draft("RGB", (max_side, max_side))  # a JPEG decodes much faster at a fraction of its size
            picture = ImageOps.exif_transpose(opened)
            if picture.mode.startswith("I"):  # converting 16 bits to 8 clips them, and doesn't scale
                picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
            picture = picture.convert("RGBA")
    except Image.DecompressionBombError as error:
        raise InputError("too_large", TOO_MANY_PIXELS) from error
    except (OSError, SyntaxError, ValueError, EOFError, RuntimeError) as error:
        raise InputError("picture", NOT_A_PICTURE) from error
    picture.thumbnail((max_side, max_side))
    paper = Image.new("RGB", picture.size, "white")
    paper.paste(picture, mask=picture)
    return paper


def from_base64(encoded: object) -> list[bytes]:
    """The "pictures" of a JSON record. A data URL's prefix and line breaks are allowed. Raises InputError."""
    if not isinstance(encoded, list) or not all(isinstance(item, str) for item in encoded):
        raise InputError("picture", NOT_BASE64)
    try:
        return [b64decode("".join(item.rpartition("base64,")[2].split()), validate=True) for item in encoded]
    except ValueError as error:
        raise InputError("picture", NOT_BASE64) from error


def pixels_of(data: bytes, max_side: int = 2000) -> Pixels:
    """The same as an array, for reading. Raises InputError for a blank picture too."""
    pixels = np.asarray(open_picture(data, max_side))
    if max(np.ptp(pixels[..., channel]) for channel in range(3)) < MIN_CONTRAST:
        raise InputError("blank_picture", BLANK)
    return pixels
