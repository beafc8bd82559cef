"""A scan or a photo as a page of placed text and drawings, which is then laid out like any PDF's."""

from typing import TypeAlias

from PIL import Image

from geotutor.importing.formats.pdf.geometry import THIN, Block, Bounds, Ink, PdfPage
from solver.pictures.opening import Pixels

Paper: TypeAlias = tuple[Image.Image, float]  # a picture of the page, and its pixels to a point

SIZE = 11  # points: the layout's rules take the print to be of a usual size, however near the camera was
DIGIT = 0.7  # a digit's height, as a share of that


def scanned_page(pixels: Pixels, number: int = 0) -> tuple[PdfPage, Paper]:
    from solver.pictures.photo import read_photo  # OpenCV need not load for a PDF with text

    photo = read_photo(pixels)
    scale = photo.size / (DIGIT * SIZE)
    blocks = []
    for line in photo.lines:
        left, _, right, _ = (edge / scale for edge in line.box)
        baseline = line.box.y / scale + 0.3 * SIZE
        blocks.append(
            Block(Bounds(left, baseline - 0.72 * SIZE, right, baseline + 0.18 * SIZE), line.text, baseline, SIZE)
        )
    boxes = [Bounds(*(edge / scale for edge in drawing)) for drawing in photo.drawings]
    inks = [Ink(box, "line" if min(box.width, box.height) <= THIN else "curve") for box in boxes]
    height, width = (side / scale for side in photo.pixels.shape[:2])
    return PdfPage(number, Bounds(0, 0, width, height), SIZE, blocks, inks), (Image.fromarray(photo.pixels), scale)
