"""From a frame to a board. Knows the game, and nothing of screens or plans."""
