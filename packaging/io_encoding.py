"""Runs first in the build, whose Python ignores PYTHONIOENCODING. The window reads the command line's output by it."""

import os
import sys

if encoding := os.environ.get("PYTHONIOENCODING", "").partition(":")[0]:
    for stream in filter(None, (sys.stdout, sys.stderr)):
        stream.reconfigure(encoding=encoding)
