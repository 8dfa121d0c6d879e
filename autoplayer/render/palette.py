"""A colour for each kind, the same in the terminal and in pictures."""

import colorsys

Colour = tuple[int, int, int]
"""Red, green and blue."""

GOLDEN_TURN = 0.618034  # Steps of this much keep neighbouring numbers far apart in hue.
SATURATIONS = (0.25, 0.42, 0.58)


def kind_colour(kind: int) -> Colour:
    """Light enough to carry black text."""
    red, green, blue = colorsys.hsv_to_rgb(kind * GOLDEN_TURN % 1, SATURATIONS[kind % len(SATURATIONS)], 1)
    return round(red * 255), round(green * 255), round(blue * 255)
