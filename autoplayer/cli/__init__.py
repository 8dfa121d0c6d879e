"""Parses arguments and prints. Each command imports what it needs late, so that --help stays quick."""
