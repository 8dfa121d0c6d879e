import sys

import pytest

from autoplayer.errors import BadEnvironment
from autoplayer.toolkit import broken_opencv, open_root


def test_a_python_without_tkinter_is_told_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", None)
    with pytest.raises(BadEnvironment, match="apt install python3-tk"):
        open_root("any")


@pytest.mark.skipif(sys.platform != "linux", reason="only X11 can lack a display")
def test_a_window_without_a_display_says_so(monkeypatch):
    pytest.importorskip("tkinter")
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(BadEnvironment, match="DISPLAY is not set"):
        open_root("any")


@pytest.mark.parametrize(
    ("complaint", "words"),
    [
        ("libGL.so.1: cannot open shared object file: No such file or directory", r"needs libGL\.so\.1,.*-headless"),
        ("DLL load failed while importing cv2: The specified module could not be found.", "Media Feature Pack"),
        ("No module named 'cv2'", "pip install"),
    ],
)
def test_a_failed_import_of_opencv_gets_its_remedy(complaint, words):
    with pytest.raises(BadEnvironment, match=words):
        raise broken_opencv(ImportError(complaint, name="cv2"))


def test_another_failed_import_is_not_blamed_on_opencv():
    assert broken_opencv(ImportError("No module named 'rich'", name="rich")) is None
