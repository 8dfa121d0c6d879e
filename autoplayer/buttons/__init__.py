"""Finding a game's buttons in a frame, by their words or their pictures, and choosing one. It presses nothing."""
