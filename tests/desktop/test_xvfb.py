import os
import subprocess
import sys
from pathlib import Path

import pytest

from autoplayer.desktop import xvfb
from autoplayer.errors import BadEnvironment
from tests.support.display import running, wait_for

pytestmark = [pytest.mark.live, pytest.mark.skipif(not xvfb.available(), reason="Xvfb is not installed")]

OWNER = """
from autoplayer.desktop.xvfb import private_display
with private_display((320, 240)) as variables:
    print(variables["XAUTHORITY"], flush=True)
    input()
"""


def server_runs(cookie_file):
    commands = subprocess.run(["ps", "-eww", "-o", "args"], capture_output=True, check=True).stdout
    return os.fsencode(cookie_file) in commands


def test_the_server_and_its_cookie_are_gone_after_an_error():
    seen = {}

    def fail():
        with xvfb.private_display((320, 240)) as variables:
            seen.update(variables)
            assert server_runs(seen["XAUTHORITY"])
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fail()
    assert not server_runs(seen["XAUTHORITY"])
    assert not Path(seen["XAUTHORITY"]).parent.exists()


def test_the_server_ends_when_its_owner_is_killed(tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with running(sys.executable, "-c", OWNER, env=os.environ | {"TMPDIR": str(tmp_path)}, **pipes) as owner:
        cookie_file = owner.stdout.readline().strip()
        assert server_runs(cookie_file)
    wait_for(lambda: not server_runs(cookie_file), "the server to end")


def test_a_server_that_cannot_start_is_quoted():
    with (
        pytest.raises(BadEnvironment, match=r"Xvfb did not start \(.*Invalid screen"),
        xvfb.private_display(("a", "b")),
    ):
        pass
