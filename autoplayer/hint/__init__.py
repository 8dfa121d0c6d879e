"""Watching a person play, and showing them the next pair. Nothing here can click."""
