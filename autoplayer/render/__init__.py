"""Pictures and text that show a board or a plan to a person."""
