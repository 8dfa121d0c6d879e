"""From one level to the next: waiting, pressing buttons, and what is carried over."""
