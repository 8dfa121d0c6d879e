"""Apart from the options, which need OpenCV, so that --help can show it."""

DEFAULT_WAIT_SECONDS = 10.0
