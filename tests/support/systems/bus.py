"""A session of its own, from which nothing can reach the user's desktop."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from autoplayer.desktop.system import environment
from tests.support.display import require, running

# With no service folders it starts nothing by itself, so no process outlives the test.
CONFIGURATION = """<busconfig><type>session</type><listen>unix:path={folder}/bus</listen><auth>EXTERNAL</auth>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>"""
FOLDERS = ("HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME")


@contextmanager
def private_bus():
    """Point this process and its children at a new D-Bus and a new folder for everything else, and give that."""
    require("dbus-daemon")
    with tempfile.TemporaryDirectory() as folder:  # Short, as a socket's path must be.
        Path(folder, "bus.conf").write_text(CONFIGURATION.format(folder=folder))
        command = ("dbus-daemon", f"--config-file={folder}/bus.conf", "--print-address")
        with running(*command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as daemon:
            address = daemon.stdout.readline().strip()
            buses = dict.fromkeys(("DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS"), address)
            with environment({**buses, **dict.fromkeys(FOLDERS, folder), "PIPEWIRE_RUNTIME_DIR": folder}):
                yield Path(folder)
