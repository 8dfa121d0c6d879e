"""Finding the game's board on the screen, and finding it again."""
