import weakref

import numpy as np
import pytest
from PIL import Image, ImageSequence

from autoplayer.render import gif
from autoplayer.render.gif import save_gif


def frame(place):
    picture = np.zeros((20, 60, 3), np.uint8)
    picture[5:9, place : place + 4] = 255
    return picture


def test_a_gif_shows_each_frame_for_its_time_and_loops(tmp_path):
    save_gif(tmp_path / "a.gif", map(frame, [0, 10, 10, 30]), 0.1)
    with Image.open(tmp_path / "a.gif") as film:
        assert film.info["loop"] == 0
        shown = [(np.asarray(each.convert("RGB")), each.info["duration"]) for each in ImageSequence.Iterator(film)]
    assert [duration for _, duration in shown] == [100, 200, 2000]
    assert np.array_equal([picture for picture, _ in shown], [frame(0), frame(10), frame(30)])


def test_a_long_gif_holds_only_a_few_frames_at_a_time(tmp_path, monkeypatch):
    made, held, paletted = [], [], gif._paletted

    def watched(frames):
        for image in paletted(frames):
            made.append(weakref.ref(image))
            held.append(sum(each() is not None for each in made))
            yield image

    monkeypatch.setattr(gif, "_paletted", watched)
    save_gif(tmp_path / "a.gif", map(frame, range(50)), 0.1)
    assert len(held) == 50
    assert max(held) <= 3


def test_a_gif_that_is_interrupted_leaves_the_old_file(tmp_path):
    def frames():
        yield from map(frame, range(5))
        raise KeyboardInterrupt

    (tmp_path / "a.gif").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt):
        save_gif(tmp_path / "a.gif", frames(), 0.1)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
