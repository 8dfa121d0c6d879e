import os
import signal

import pytest
from hypothesis import settings

# Before numpy and OpenCV load. The cores go to pytest's workers, and idle threads would spin beside them.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")
os.environ["AUTOPLAYER_LANGUAGE"] = "en"

MOST_WORKERS = 8  # Each takes several hundred megabytes.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell ignores SIGINT for `pytest &`, and the programs that tests start and interrupt would inherit that.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path_factory, monkeypatch):
    """No test sees or touches the user's own packs."""
    monkeypatch.setenv("AUTOPLAYER_HOME", str(tmp_path_factory.mktemp("data")))


@pytest.fixture(autouse=True, scope="session")
def no_wayland_session(pytestconfig):
    """No test opens the consent dialog of the user's own desktop."""
    with pytest.MonkeyPatch.context() as patch:
        if not pytestconfig.getoption("--this-desktop"):
            patch.delenv("WAYLAND_DISPLAY", raising=False)
            patch.delenv("XDG_SESSION_TYPE", raising=False)
        yield


@pytest.fixture(scope="session")
def sample(pytestconfig):
    """`sample(3, 30)` gives the seeds 0 to 2, or 0 to 29 under --thorough."""
    return lambda usual, thorough: range(thorough if pytestconfig.getoption("--thorough") else usual)


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail each test that would be skipped")
    parser.addoption("--this-desktop", action="store_true", help="also run the test that takes over the real mouse")
    parser.addoption("--thorough", action="store_true", help="use larger samples and larger boards")


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """With no path and no -m, use every core. That leaves out the live tests, which play in real time."""
    if config.args_source is pytest.Config.ArgsSource.ARGS or config.option.markexpr:
        return
    config.option.markexpr = "not live"
    if config.pluginmanager.hasplugin("xdist") and not hasattr(config, "workerinput"):
        if config.option.numprocesses is None:
            config.option.numprocesses, config.option.maxprocesses = "logical", MOST_WORKERS
        config.option.dist = "worksteal"


def pytest_configure(config):
    config.addinivalue_line("markers", "thorough: what another test shows too, and so runs only with --thorough")


def pytest_report_header(config):
    if config.option.markexpr == "not live":
        return "The live tests are left out; `pytest -m live` runs them, one at a time."
    return None


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--this-desktop"):
        items[:] = [item for item in items if item.path.name != "test_this_desktop.py"]
    if not config.getoption("--thorough"):
        items[:] = [item for item in items if not item.get_closest_marker("thorough")]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped under --no-skips: {report.longrepr[2]}"
    return report
