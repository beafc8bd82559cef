"""Pictures that go with a problem."""

from io import BytesIO

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

from kg.tables import Words
from solver.pictures.opening import open_picture

MAX_SIDE = 1400  # prints sharply at the width of a page
MAX_KEPT_BYTES = 1_000_000
JPEG_END, PNG_END = b"\xff\xd9", b"IEND\xaeB`\x82"
PNG_LOOKS = {"aspect", "chromaticity", "dpi", "gamma", "interlace", "srgb", "transparency"}

LOST_PICTURE = Words(
    "The problem is kept, but I can't read its picture from this file. Attach a screenshot of it.",
    "题目已保留，但它的图没能从这个文件里读出来。请截图后添加。",
)


def checked_picture(data: bytes) -> bytes:
    """A PNG or JPEG of bounded size, upright and without the camera's notes, such as where it was taken."""
    picture = open_picture(data, MAX_SIDE)
    with Image.open(BytesIO(data)) as given:
        is_small = given.size == picture.size and len(data) <= MAX_KEPT_BYTES
        if is_small and _is_bare(given, data):
            return data
    picture.info.clear()  # or Pillow would copy some of it
    return min((_saved(picture, kind) for kind in ("PNG", "JPEG")), key=len)


def _is_bare(picture: Image.Image, data: bytes) -> bool:
    """Whether a file holds only pixels. A place can also hide in XMP, IPTC, a comment, or a video after the end."""
    if isinstance(picture, JpegImageFile):
        has_one_end = data.find(JPEG_END) == len(data) - len(JPEG_END)
        return has_one_end and all(segment.startswith(b"JFIF\0") for _, segment in picture.applist)
    if isinstance(picture, PngImageFile):
        picture.load()  # notes may follow the pixels
        return data.endswith(PNG_END) and not picture.private_chunks and picture.info.keys() <= PNG_LOOKS
    return False


def is_logo(picture: bytes) -> bool:
    """Whether it is as low and wide as a licence's badge."""
    with Image.open(BytesIO(picture)) as opened:
        return opened.height <= 150 and opened.width > 2 * opened.height


def _saved(picture: Image.Image, kind: str) -> bytes:
    file = BytesIO()
    picture.save(file, kind, quality=85)
    return file.getvalue()
