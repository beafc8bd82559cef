"""Reading print, with the PP-OCR models in rapidocr's wheel. They load on first use, and run on one thread.

rapidocr downloads a model that it is given no path for, and fetches a picture that is named by a string. So it is
only ever given paths and arrays.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from solver.pictures.opening import Pixels

DETECTOR, RECOGNISER = "PP-OCRv6_det_small.onnx", "PP-OCRv6_rec_small.onnx"
TURNER = "ch_ppocr_mobile_v2.0_cls_mobile.onnx"  # tells whether a line is upside down
LINE_HEIGHT = 48  # what the recogniser was trained on

Corners: TypeAlias = NDArray[np.float32]  # (4, 2), clockwise from the top left


@dataclass(frozen=True)
class PrintedLine:
    text: str
    confidences: tuple[float, ...]  # one for each character
    corners: tuple[tuple[float, float], ...] = ()  # clockwise from the line's own top left
    places: tuple[float, ...] = ()  # how far across the cut-out line each character was seen, in its pixels

    @property
    def confidence(self) -> float:
        """That of its least certain character: one wrong digit is a wrong number."""
        return min((sure for sure, sign in zip(self.confidences, self.text, strict=True) if sign != " "), default=0.0)


def find_lines(pixels: Pixels) -> list[Corners]:
    """Where the lines of print are in an RGB picture, from the top down."""
    boxes = _detector()(np.ascontiguousarray(pixels[..., ::-1]), use_det=True, use_cls=False, use_rec=False).boxes
    return [] if boxes is None else [np.array(corners, np.float32) for corners in boxes]


def find_labels(grey: Pixels) -> list[Corners]:
    """Where the print is in a small picture. The model is run directly, since importing rapidocr takes a second."""
    padded = np.pad(grey, [(0, -side % 32) for side in grey.shape], constant_values=255)
    batch = np.broadcast_to(padded / 127.5 - 1, (1, 3, *padded.shape)).astype(np.float32)
    chances = _session(DETECTOR).run(None, {"x": batch})[0][0, 0]
    boxes = []
    for contour in cv2.findContours((chances > 0.3).view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        middle, (width, height), turn = cv2.minAreaRect(contour)
        if min(width, height) >= 2:  # it marks only the core of each line
            margin = 2 + 1.6 * width * height / (width + height)
            boxes.append(np.asarray(cv2.boxPoints((middle, (width + margin, height + margin), turn)), np.float32))
    return boxes


def read_page(pixels: Pixels) -> list[PrintedLine]:
    """Every line of print in an RGB picture, from the top down."""
    from rapidocr.utils.process_img import get_rotate_crop_image

    lines = []
    for corners in find_lines(pixels):
        line = read_line(get_rotate_crop_image(pixels, corners))
        if line.text.strip():
            lines.append(PrintedLine(line.text, line.confidences, tuple((float(x), float(y)) for x, y in corners)))
    return lines


def read_line(pixels: Pixels, alphabet: tuple[str, ...] = ()) -> PrintedLine:
    """One upright line of print, cut out with a small margin.

    With an `alphabet`, no other character is read. An entry such as "-−–" is lookalikes, all read as the first.
    """
    width = max(LINE_HEIGHT // 2, round(pixels.shape[1] * LINE_HEIGHT / pixels.shape[0]))
    scaled = np.atleast_3d(cv2.resize(pixels, (width, LINE_HEIGHT), interpolation=cv2.INTER_AREA))
    planes = np.broadcast_to(scaled[..., ::-1], (LINE_HEIGHT, width, 3)).transpose(2, 0, 1)
    batch = (planes[None] / 127.5 - 1).astype(np.float32)
    chances = _session(RECOGNISER).run(None, {"x": batch})[0][0]  # (columns, characters)
    signs = _characters()
    if alphabet:
        chances = np.stack([chances[:, places].sum(axis=1) for places in _places(alphabet)], axis=1)
        signs = ["", *(lookalikes[0] for lookalikes in alphabet)]
    confidences: list[float] = []
    text, previous = "", 0
    for best, chance in zip(chances.argmax(axis=1), chances.max(axis=1), strict=True):
        if best and best == previous:  # one character, seen in two columns running
            confidences[-1] = max(confidences[-1], float(chance))
        elif best:
            text += signs[best]
            confidences.append(float(chance))
        previous = best
    seen = chances.argmax(axis=1)
    starts = np.flatnonzero((seen > 0) & (np.diff(seen, prepend=0) != 0))
    return PrintedLine(text, tuple(confidences), places=tuple((starts + 0.5) * pixels.shape[1] / len(seen)))


@cache
def _characters() -> list[str]:
    """What each of the model's outputs stands for. The first is no character."""
    return ["", *_session(RECOGNISER).get_modelmeta().custom_metadata_map["character"].splitlines(), " "]


@cache
def _places(alphabet: tuple[str, ...]) -> list[list[int]]:
    place_of = {sign: place for place, sign in enumerate(_characters())}
    return [[0], *([place_of[sign] for sign in lookalikes if sign in place_of] for lookalikes in alphabet)]


@cache
def _session(model: str) -> Any:
    """The recogniser is run directly, since rapidocr gives only a line's mean confidence."""
    from onnxruntime import InferenceSession, SessionOptions

    options = SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    return InferenceSession(_model(model), options, providers=["CPUExecutionProvider"])


def _model(name: str) -> str:
    return str(files("rapidocr") / "models" / name)


@cache
def _detector() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Det.model_path": _model(DETECTOR),
            "Cls.model_path": _model(TURNER),
            "Rec.model_path": _model(RECOGNISER),
            "Det.limit_type": "max",  # the default enlarges small pictures, which is slow
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
            "EngineConfig.onnxruntime.inter_op_num_threads": 1,
        }
    )
