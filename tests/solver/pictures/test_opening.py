from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from solver.errors import InputError
from solver.pictures.ocr import read_line, read_page
from solver.pictures.opening import pixels_of


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def printed(text, size=(420, 90), mode="RGB", paper="white"):
    picture = Image.new(mode, size, paper)
    ImageDraw.Draw(picture).text((12, 8), text, "black", ImageFont.load_default(30))
    return picture


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP"])
def test_a_page_is_read_in_each_format(kind):
    lines = read_page(pixels_of(saved(printed("A square has side 4.5 cm.\nFind its area."), kind)))
    assert [line.text for line in lines] == ["A square has side 4.5 cm.", "Find its area."]
    assert lines[0].corners[0][1] < lines[1].corners[0][1] and lines[0].confidence > 0.8


def test_a_line_is_read_within_an_alphabet():
    pixels = np.asarray(printed("10 m", (90, 52)))
    assert read_line(pixels).text == "10 m"
    assert "m" not in read_line(pixels, tuple("0123456789")).text


def test_a_photo_is_turned_upright():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert pixels_of(saved(printed("12").rotate(90, expand=True), "JPEG", exif=exif)).shape == (90, 420, 3)


def test_what_is_transparent_is_white():
    pixels = pixels_of(saved(printed("12", mode="RGBA", paper=(0, 0, 0, 0))))
    assert pixels[0, 0].tolist() == [255, 255, 255] and pixels.min() == 0


def test_sixteen_bit_greys_keep_their_shades():
    shades = np.array([[10_000, 60_000]], np.uint16)
    assert pixels_of(saved(Image.fromarray(shades)))[0, :, 0].tolist() == [39, 234]


@pytest.mark.parametrize(
    "data, code",
    [
        (b"", "picture"),
        (b"Find the area.", "picture"),
        (saved(printed("12"))[:200], "picture"),
        (saved(Image.new("RGB", (300, 200), "ivory")), "blank_picture"),
        (saved(Image.new("1", (8000, 7000))), "too_large"),
        (bytes(20_000_001), "too_large"),
    ],
    ids=["empty", "text", "cut short", "blank", "too many pixels", "too many bytes"],
)
def test_a_bad_picture_is_refused(data, code):
    with pytest.raises(InputError) as refusal:
        pixels_of(data)
    assert refusal.value.code == code
