"""What play has shown of a board's rules."""
