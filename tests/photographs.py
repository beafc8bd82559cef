"""Typesets problems, and photographs them badly."""

import os
import re
from io import BytesIO

import cv2
import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

FONTS = ["NotoSansCJK-Regular.ttc", "NotoSerifCJK-Regular.ttc"]  # they have every sign, in both languages
PIECE = re.compile(r"\{\d+/\d+\}|[\u3000-\u9fff\uff00-\uffef]|[^\s{\u3000-\u9fff\uff00-\uffef]+|\s")


def typeset(text, font=FONTS[0], size=28, width=900, below=0):
    """`{3/4}` is set as a stacked fraction. `below` is room left for a figure."""
    try:
        ImageFont.truetype(font)
    except OSError:
        if os.environ.get("CI"):
            raise
        pytest.skip("needs the Noto CJK fonts")
    face, small = ImageFont.truetype(font, size), ImageFont.truetype(font, round(0.72 * size))
    page = Image.new("L", (width, 3000), 255)
    pen, left = ImageDraw.Draw(page), 2 * size
    x, y = left, 3 * size
    for piece in PIECE.findall(text):
        top, _, bottom = piece.strip("{}").partition("/")
        is_stacked = piece.startswith("{")
        length = max(map(small.getlength, (top, bottom))) + 10 if is_stacked else face.getlength(piece.strip("\n"))
        if piece == "\n" or (x + length > width - left and piece not in " ，。？"):
            x, y = left, y + (1.9 if "{" in text else 1.5) * size
        if is_stacked:
            bar = y - 0.3 * size
            pen.line((x + 3, bar, x + length - 3, bar), 0, max(size // 14, 1))
            pen.text((x + length / 2, bar - 0.16 * size), top, 0, small, "ms")
            pen.text((x + length / 2, bar + 0.7 * size), bottom, 0, small, "ms")
        elif piece != "\n":
            pen.text((x, y), piece, 0, face, "ls")
        x += length
    return page.crop((0, 0, width, round(y + 2 * size + below)))


def with_l_shape(text, labels=("4 cm", "3 cm", "10 cm", "8 cm")):
    """The labels are of its top, right, bottom and left."""
    page = typeset(text, width=700, below=400)
    pen, face, top = ImageDraw.Draw(page), ImageFont.truetype(FONTS[0], 26), page.height - 370
    corners = [(0, 0), (4, 0), (4, 5), (10, 5), (10, 8), (0, 8)]
    pen.polygon([(160 + 36 * x, top + 36 * y) for x, y in corners], outline=0, width=3)
    for label, (x, y) in zip(labels, [(2, -0.6), (11.2, 6.5), (5, 8.7), (-1.2, 4)], strict=True):
        pen.text((160 + 36 * x, top + 36 * y), label, 0, face, "mm")
    return page


def photographed(page, seed, tilt=8, blur=1.3):
    """Tilted, seen from one side, unevenly lit, blurred, grainy, and saved as a JPEG."""
    random = np.random.default_rng(seed)
    turned = np.asarray(page.rotate(random.uniform(-tilt, tilt), Image.BICUBIC, expand=True, fillcolor=255))
    height, width = turned.shape
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    moved = corners + np.float32(random.uniform(-0.02, 0.02, (4, 2)) * (width, height))
    seen = cv2.warpPerspective(turned, cv2.getPerspectiveTransform(corners, moved), (width, height), borderValue=255)
    light = np.linspace(random.uniform(0.6, 0.95), random.uniform(0.6, 0.95), width)
    shades = cv2.GaussianBlur(seen * 0.85 + 38, (0, 0), random.uniform(0.4, 1) * blur) * light
    shades = np.clip(shades + random.normal(0, 4, shades.shape), 0, 255)
    return saved(Image.fromarray(shades.astype(np.uint8)), "JPEG", quality=70)


def saved(picture, kind="PNG", **options):
    file = BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()
