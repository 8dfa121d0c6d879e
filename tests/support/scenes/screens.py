"""What screens and files do to a screenshot. Each takes a generator and a frame, and gives a frame."""

import cv2
import numpy as np


def untouched(rng, frame):
    return frame


def jpeg(rng, frame):
    quality = int(rng.integers(60, 90))
    return cv2.imdecode(cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], cv2.IMREAD_COLOR)


def noise(rng, frame):
    grain = rng.standard_normal(frame.shape, np.float32) * rng.uniform(2, 8)
    return (frame + grain).clip(0, 255).astype(np.uint8)


def night_light(rng, frame):
    return (frame * np.array([rng.uniform(0.45, 0.7), 0.8, 0.95], np.float32)).astype(np.uint8)


def washed_out(rng, frame):
    """As an HDR desktop is captured: pale, with the highlights clipped."""
    curve = (np.linspace(0, 1, 256) ** rng.uniform(0.55, 0.8) * 235 + 35).clip(0, 255)
    return cv2.LUT(frame, curve.astype(np.uint8))


def rescaled(rng, frame):
    factor = rng.choice([0.8, 0.9, 1.1, 1.25, 1.5])
    size = round(frame.shape[1] * factor), round(frame.shape[0] * factor)
    return cv2.resize(frame, size, interpolation=cv2.INTER_AREA if factor < 1 else cv2.INTER_LINEAR)


SCREENS = {show.__name__: show for show in (untouched, jpeg, noise, night_light, washed_out, rescaled)}
