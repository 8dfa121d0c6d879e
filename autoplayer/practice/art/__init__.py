"""Every picture of the practice game, drawn by code. Text uses the font that comes inside Pillow."""
