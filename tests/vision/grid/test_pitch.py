import ctypes
import sys

import numpy as np
import pytest

from autoplayer.vision.grid.matches import Matches
from autoplayer.vision.grid.pitch import best_pitches

SIGNALLING_NAN = 0x7FA00000


class Litter(ctypes.Structure):
    _fields_ = (("words", ctypes.c_uint32 * 8192),)


def test_five_steps_give_their_pitch_with_no_warning_whatever_lies_on_the_stack():
    steps = np.float32([(1, 1), (1, 2), (2, 1), (3, 2), (2, 3)]) * 8
    matches = Matches(None, 2, steps, 0 * steps, steps, np.ones(5, np.float32))
    litter, pass_on_the_stack = Litter((SIGNALLING_NAN,) * 8192), ctypes.CFUNCTYPE(None, Litter)(lambda _: None)

    def before_each_line(frame, event, argument):
        pass_on_the_stack(litter)
        return before_each_line

    tracer = sys.gettrace()
    sys.settrace(before_each_line)
    try:
        pitches = best_pitches(matches)
    finally:
        sys.settrace(tracer)
    assert pitches[0] == pytest.approx((8, 8), abs=0.1)
