"""Private X displays for live tests. Each skips the test when a program that it needs is missing."""

import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest

from autoplayer.desktop import xvfb
from autoplayer.desktop.system import environment

PATIENCE_SECONDS = 30


def require(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")


def wait_for(condition, what):
    """Poll until `condition` gives something true, and give that."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


@contextmanager
def running(*command, **popen_arguments):
    """A program that runs until the block ends."""
    with subprocess.Popen(command, **popen_arguments) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def live_display(size=(1280, 800), *, window_manager=False):
    """Point this process and its children at a new Xvfb, and give the variables that do so."""
    if not xvfb.available():
        pytest.skip("Xvfb is not installed")
    with ExitStack() as stack:
        variables = stack.enter_context(xvfb.private_display(size))
        stack.enter_context(environment(variables))
        if window_manager:
            require("openbox")
            # Openbox runs its start-up command once it manages windows.
            command = ("openbox", "--sm-disable", "--startup", "echo ready")
            manager = stack.enter_context(running(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
            assert b"ready\n" in manager.stdout, "openbox did not start"
        yield variables
