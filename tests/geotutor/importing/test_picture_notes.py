import random
from io import BytesIO

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from geotutor.importing import checked_picture

PLACE = b'<x:xmpmeta xmlns:x="adobe:ns:meta/"><exif:GPSLatitude>51,30.5N</exif:GPSLatitude></x:xmpmeta>'


def photo(kind, **notes):
    file = BytesIO()
    Image.frombytes("RGB", (60, 40), random.Random(0).randbytes(7200)).save(file, kind, **notes)
    return file.getvalue()


def png_with(keyword):
    notes = PngInfo()
    notes.add_itxt(keyword, PLACE.decode())
    return photo("PNG", pnginfo=notes)


@pytest.mark.parametrize(
    "data",
    [
        photo("JPEG", xmp=PLACE),
        photo("JPEG", comment=PLACE),
        photo("JPEG") + PLACE + photo("JPEG"),
        photo("WEBP", xmp=PLACE),
        png_with("XML:com.adobe.xmp"),
        png_with("Comment"),
        photo("PNG") + PLACE,
    ],
    ids=range(7),
)
def test_where_a_picture_was_taken_is_not_kept(data):
    kept = checked_picture(data)
    assert b"GPS" in data and b"GPS" not in kept
    assert checked_picture(kept) == kept  # so that exporting and importing it again costs no quality
