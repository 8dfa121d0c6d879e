import cv2
import numpy as np
import pytest

from autoplayer.game.board import Cell
from autoplayer.geometry import Pixel
from autoplayer.vision.lattice import Lattice
from autoplayer.vision.matching import BLOCKS, differences, match
from autoplayer.vision.patches import SIZE, Cutter


def ring(ink=(0, 0, 200), *, shift=(0, 0), stroke=False):
    """The patch of a tile drawn at four times a patch's size, `shift` patch pixels off centre."""
    frame = np.full((4 * SIZE, 4 * SIZE, 3), 240, np.uint8)
    cv2.circle(frame, (round(72 + 4 * shift[0]), round(72 + 4 * shift[1])), 35, ink, 10)
    if stroke:
        cv2.line(frame, (64, 72), (80, 72), ink, 6)
    return Cutter(frame, Lattice(Pixel(72, 72), 144, 144, 1, 1)).cut([Cell(0, 0)])[0]


def test_a_match_finds_the_shift_to_a_fraction_of_a_pixel():
    found = match(ring(shift=(1.25, -0.5)), ring())
    assert (found.x, found.y) == pytest.approx((1.25, -0.5), abs=0.15)


def test_a_flat_template_matches_nothing():
    assert match(ring(), ring((240, 240, 240))).score == 0


def test_a_short_stroke_or_a_paler_ink_counts_for_more_than_a_slip():
    patches = np.stack([ring(), ring(shift=(0.25, 0.25)), ring(stroke=True), ring((90, 90, 220))])
    _, slipped, stroked, paler = differences(patches, np.ones((SIZE, SIZE), np.float32), np.zeros(BLOCKS**2))[0]
    assert slipped < 1 < 1.5 < min(stroked, paler)
