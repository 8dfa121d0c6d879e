import subprocess
import sys

import pytest

from autoplayer.cli.main import run
from tests.support.display import live_display


@pytest.mark.live
@pytest.mark.parametrize("window_manager", [False, True])
def test_the_doctor_passes_under_xvfb(window_manager):
    with live_display((640, 480), window_manager=window_manager):
        result = subprocess.run([sys.executable, "-m", "autoplayer", "doctor"], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    assert "scale 1 (pixels to a point), click offset +0,+0, latency" in result.stdout


@pytest.mark.parametrize(("wayland", "remedy"), [("", "a terminal on your desktop"), ("wayland-0", "Wayland")])
def test_with_no_display_or_no_portal_the_doctor_exits_2_with_the_remedy(monkeypatch, capsys, wayland, remedy):
    if wayland:
        pytest.importorskip("jeepney")
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setenv("WAYLAND_DISPLAY", wayland)
    for name in ("DISPLAY", "XDG_SESSION_TYPE", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(name, raising=False)
    assert run(["doctor"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert remedy in line
