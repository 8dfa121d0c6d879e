import signal

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell ignores SIGINT for `pytest &`, and the programs that tests start and interrupt would inherit that.
if signal.getsignal(signal.SIGINT) is signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path_factory, monkeypatch):
    """No test sees or touches the user's own packs."""
    monkeypatch.setenv("AUTOPLAYER_HOME", str(tmp_path_factory.mktemp("data")))


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail each test that would be skipped")
    parser.addoption("--this-desktop", action="store_true", help="also run the test that takes over the real mouse")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--this-desktop"):
        items[:] = [item for item in items if item.path.name != "test_this_desktop.py"]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", f"skipped under --no-skips: {report.longrepr[2]}"
    return report
