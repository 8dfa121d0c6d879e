"""Seeded screenshots with known truth: boards of many made-up games, and grids that are other things."""
