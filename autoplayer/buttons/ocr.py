"""The text in a frame, read by RapidOCR. Its models are loaded at the first use."""

from functools import cache
from typing import Any, NamedTuple

import cv2
import numpy as np

from autoplayer.devices import Frame
from autoplayer.errors import BadEnvironment
from autoplayer.geometry import Region
from autoplayer.language import _

_LONGEST_SIDE = 960  # For finding the lines. Each is then read at its full size.
_LEAST_SCORE = 0.6


class Line(NamedTuple):
    text: str
    box: Region


def read_lines(frame: Frame) -> list[Line]:
    found = _engine()(frame)
    if not getattr(found, "txts", None):
        return []
    boxes = (Region(*cv2.boundingRect(np.asarray(corners, np.int32))) for corners in found.boxes)
    return [Line(text.strip(), box) for text, box in zip(found.txts, boxes, strict=True)]


@cache
def _engine() -> Any:
    try:
        import onnxruntime
        from rapidocr import RapidOCR
    except ImportError as error:
        raise BadEnvironment(
            _("buttons cannot be read ({error}); install rapidocr and onnxruntime again").format(error=error)
        ) from error
    onnxruntime.disable_telemetry_events()
    return RapidOCR(
        params={
            "Global.log_level": "critical",
            "Global.use_cls": False,
            "Global.text_score": _LEAST_SCORE,
            "Det.limit_type": "max",
            "Det.limit_side_len": _LONGEST_SIDE,
            "EngineConfig.onnxruntime.intra_op_num_threads": min(cv2.getNumThreads(), 4),  # Idle threads spin.
            "Rec.rec_batch_num": 1,  # A batch pads every line to the length of its longest.
        }
    )
