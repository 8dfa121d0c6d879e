"""Fruit, sweets and small things. Each is drawn in a square of 100 units."""

from autoplayer.practice.art import inks as ink
from autoplayer.practice.art.pen import CLEAR, Pen, curve, ring


def apple(pen: Pen) -> None:
    pen.line(ink.BROWN, 6, (50, 34), (47, 12))
    pen.oval(ink.GREEN, 65, 17, 14, 7, -20)
    pen.oval(ink.RED, 38, 59, 26, 32, -12)
    pen.oval(ink.RED, 62, 59, 26, 32, 12)
    pen.oval(ink.BLUSH, 27, 49, 4, 9, 20)


def pear(pen: Pen) -> None:
    pen.line(ink.BROWN, 6, (50, 24), (56, 8))
    pen.disc(ink.LIME, 50, 66, 28)
    pen.oval(ink.LIME, 50, 44, 18, 26)
    pen.oval(ink.CREAM, 34, 64, 4, 9, 10)


def cherries(pen: Pen) -> None:
    pen.line(ink.PINE, 5, (28, 60), (42, 30), (58, 12), (64, 36), (72, 62))
    pen.oval(ink.GREEN, 73, 17, 15, 7, 20)
    for x, y in ((27, 69), (72, 73)):
        pen.disc(ink.CRIMSON, x, y, 19)
        pen.disc(ink.BLUSH, x - 7, y - 6, 4)


def grapes(pen: Pen) -> None:
    pen.oval(ink.GREEN, 62, 15, 16, 8, -15)
    for x, y in ((50, 80), (38, 60), (62, 60), (26, 38), (74, 38), (50, 38)):
        pen.disc("#6c36b0", x, y, 15)
        pen.disc(ink.PURPLE, x - 1, y - 2, 12)
        pen.disc("#dcc3fa", x - 5, y - 5, 3)


def orange(pen: Pen) -> None:
    pen.disc(ink.ORANGE, 50, 50, 41)
    pen.disc(ink.CREAM, 50, 50, 34)
    pen.disc("#ffab3d", 50, 50, 30)
    for spot in ring(50, 50, 31, 8):
        pen.line(ink.CREAM, 3.5, (50, 50), spot)


def melon(pen: Pen) -> None:
    for colour, radius in ((ink.PINE, 45), (ink.CREAM, 37), (ink.RED, 33)):
        pen.polygon(colour, *curve(50, 30, radius, radius + 5, 0, 180))
    for x, y in ((32, 42), (50, 42), (68, 42), (41, 55), (59, 55)):
        pen.oval(ink.DARK, x, y, 2.5, 4)


def banana(pen: Pen) -> None:
    pen.line(ink.BROWN, 8, (73, 24), (70, 12))
    pen.polygon(ink.YELLOW, *curve(38, 40, 46, 46, -25, 125), *curve(22, 22, 51, 48, 100, 0), rounding=2)
    pen.arc("#eba51c", 3, 32, 32, 44, 15, 90)


def strawberry(pen: Pen) -> None:
    pen.polygon(ink.RED, (32, 42), (68, 42), (64, 60), (50, 76), (36, 60), rounding=17)
    for x, tilt in ((35, -20), (50, 90), (65, 20)):
        pen.oval(ink.GREEN, x, 24, 16, 7, tilt)
    for x, y in ((30, 48), (50, 50), (70, 48), (39, 64), (61, 64), (50, 78)):
        pen.oval(ink.CREAM, x, y, 2.5, 3.5)


def carrot(pen: Pen) -> None:
    for tip in ((70, 10), (86, 14), (90, 30)):
        pen.line(ink.GREEN, 9, (62, 38), tip)
    pen.polygon(ink.ORANGE, (14, 86), (44, 34), (66, 56), rounding=4)
    pen.disc(ink.ORANGE, 55, 45, 19)
    pen.line("#cf6416", 3, (38, 46), (47, 55))
    pen.line("#cf6416", 3, (35, 64), (42, 71))


def mushroom(pen: Pen) -> None:
    pen.box(ink.TAN, 35, 50, 65, 90, 11)
    pen.polygon(ink.RED, *curve(50, 53, 38, 38, 180, 360), rounding=5)
    for x, y, radius in ((28, 43, 7), (51, 27, 8), (72, 44, 7)):
        pen.disc(ink.WHITE, x, y, radius)


def acorn(pen: Pen) -> None:
    pen.oval(ink.TAN, 50, 56, 27, 32)
    pen.disc(ink.TAN, 50, 87, 6)
    pen.line(ink.BROWN, 7, (50, 24), (55, 10))
    pen.polygon(ink.BROWN, *curve(50, 44, 31, 20, 180, 360), rounding=5)
    pen.oval(ink.CREAM, 36, 63, 3, 8, -10)


def clover(pen: Pen) -> None:
    for x, y in ring(50, 50, 25, 4, 45):
        pen.disc(ink.GREEN, x, y, 21)
    for spot in ring(50, 50, 28, 4, 45):
        pen.line(ink.LIME, 4, (50, 50), spot)


def tulip(pen: Pen) -> None:
    pen.line(ink.PINE, 6, (50, 50), (50, 90))
    pen.oval(ink.GREEN, 32, 77, 19, 8, 35)
    pen.oval(ink.GREEN, 68, 77, 19, 8, -35)
    pen.polygon(ink.PINK, *curve(50, 32, 23, 25, 0, 180), (27, 14), (40, 26), (50, 10), (60, 26), (73, 14), rounding=3)


def pine(pen: Pen) -> None:
    pen.box(ink.BROWN, 42, 70, 58, 94, 3)
    for colour, top, half in ((ink.PINE, 36, 35), ("#2d9a57", 22, 28), (ink.GREEN, 9, 19)):
        pen.polygon(colour, (50, top), (50 + half, top + half + 5), (50 - half, top + half + 5), rounding=3)


def sun(pen: Pen) -> None:
    pen.star(ink.ORANGE, 50, 50, 44, 29, 10, 2)
    pen.disc(ink.YELLOW, 50, 50, 26)
    for x in (41, 59):
        pen.disc(ink.DARK, x, 46, 3.2)
    pen.arc(ink.DARK, 3, 50, 52, 10, 30, 150)


def cloud(pen: Pen) -> None:
    for x in (32, 52, 72):
        pen.line(ink.BLUE, 6, (x, 76), (x - 5, 88))
    pen.box(ink.SKY, 8, 36, 92, 66, 15)
    pen.disc(ink.SKY, 40, 35, 21)
    pen.disc(ink.SKY, 66, 39, 15)


def drop(pen: Pen) -> None:
    pen.polygon(ink.BLUE, (50, 9), *curve(50, 62, 28, 28, -32, 212), rounding=2)
    pen.arc(ink.WHITE, 5, 50, 62, 19, 110, 175)


def flame(pen: Pen) -> None:
    pen.polygon("#ff6234", (54, 8), *curve(50, 62, 30, 29, -25, 195), (26, 30), (37, 42), rounding=2)
    pen.polygon(ink.YELLOW, (51, 44), *curve(50, 73, 15, 14, -25, 205))


def bolt(pen: Pen) -> None:
    pen.polygon(ink.YELLOW, (62, 9), (22, 56), (46, 56), (38, 91), (78, 42), (54, 42), rounding=3)


def snowflake(pen: Pen) -> None:
    for tip, knot in zip(ring(50, 50, 40, 6), ring(50, 50, 28, 6), strict=True):
        pen.line(ink.SKY, 8, (50, 50), tip)
        pen.disc(ink.SKY, *knot, 9)
    pen.star(ink.WHITE, 50, 50, 15, 8, 6)


def rainbow(pen: Pen) -> None:
    for colour, radius in ((ink.RED, 45), (ink.YELLOW, 36), (ink.GREEN, 28), (ink.BLUE, 20), (CLEAR, 12)):
        pen.polygon(colour, (50 - radius, 78), *curve(50, 66, radius, radius, 180, 360), (50 + radius, 78))


def star(pen: Pen) -> None:
    pen.star("#ffb62e", 50, 54, 40, 20, 5, 5)
    pen.star("#ffe27a", 50, 54, 20, 10, 5, 3)


def heart(pen: Pen) -> None:
    pen.polygon("#f7568f", *curve(31, 38, 20, 20, 135, 340), *curve(69, 38, 20, 20, 200, 405), (50, 86), rounding=3)
    pen.oval(ink.BLUSH, 25, 33, 4, 8, 35)


def gem(pen: Pen) -> None:
    pen.polygon(ink.TEAL, (27, 19), (73, 19), (91, 42), (50, 88), (9, 42), rounding=2)
    pen.polygon("#8ff0e3", (50, 18), (68, 42), (50, 86), (32, 42))
    pen.line(ink.WHITE, 2.5, (10, 42), (90, 42))


def crown(pen: Pen) -> None:
    pen.polygon(ink.YELLOW, (20, 78), (12, 32), (34, 50), (50, 22), (66, 50), (88, 32), (80, 78), rounding=3)
    pen.box(ink.PURPLE, 16, 68, 84, 84, 4)
    for x, y in ((13, 30), (50, 20), (87, 30)):
        pen.disc(ink.RED, x, y, 7)


def key(pen: Pen) -> None:
    pen.line(ink.SILVER, 11, (40, 60), (80, 18), (89, 27))
    pen.line(ink.SILVER, 10, (65, 35), (75, 45))
    pen.disc(ink.SILVER, 32, 68, 23)
    pen.disc(CLEAR, 30, 70, 10)


def umbrella(pen: Pen) -> None:
    pen.line(ink.BROWN, 6, (50, 10), *curve(40, 79, 10, 10, 0, 180))
    pen.polygon(ink.PURPLE, *curve(50, 52, 42, 36, 180, 360), rounding=2)
    pen.polygon("#dcc3fa", *curve(50, 54, 16, 40, 180, 360))


def balloon(pen: Pen) -> None:
    pen.polygon(ink.CREAM, (28, 56), (72, 56), (57, 80), (43, 80))
    for colour, across in ((ink.TEAL, 33), (ink.WHITE, 21), (ink.RED, 9)):
        pen.oval(colour, 50, 38, across, 31)
    pen.box(ink.BROWN, 39, 77, 61, 94, 4)


def boat(pen: Pen) -> None:
    pen.polygon(ink.SKY, (55, 10), (86, 61), (55, 61), rounding=2)
    pen.polygon(ink.RED, (45, 24), (45, 61), (18, 61), rounding=2)
    pen.polygon(ink.NAVY, (11, 71), (89, 71), (75, 87), (25, 87), rounding=3)


def house(pen: Pen) -> None:
    pen.box(ink.CREAM, 21, 44, 79, 89, 3)
    pen.polygon(ink.CRIMSON, (50, 13), (88, 47), (12, 47), rounding=4)
    pen.box(ink.BROWN, 29, 60, 47, 89, 3)
    pen.box(ink.BLUE, 55, 60, 71, 76, 2)


def note(pen: Pen) -> None:
    pen.line(ink.NAVY, 7, (37, 76), (37, 22), (81, 12), (81, 68))
    pen.line(ink.NAVY, 12, (40, 27), (78, 18))
    pen.oval(ink.NAVY, 25, 78, 16, 12, -20)
    pen.oval(ink.NAVY, 69, 70, 16, 12, -20)


def gift(pen: Pen) -> None:
    pen.oval(ink.YELLOW, 36, 21, 14, 8, 25)
    pen.oval(ink.YELLOW, 64, 21, 14, 8, -25)
    pen.box(ink.NAVY, 18, 40, 82, 90, 5)
    pen.box(ink.BLUE, 12, 30, 88, 49, 5)
    pen.box(ink.YELLOW, 43, 26, 57, 90)


def cone(pen: Pen) -> None:
    pen.polygon(ink.TAN, (30, 52), (70, 52), (50, 92), rounding=3)
    for x, y, radius in ((50, 32, 24), (31, 48, 10), (50, 50, 11), (69, 48, 10)):
        pen.disc("#8fe6c0", x, y, radius)
    for x, y in ((41, 25), (59, 30), (47, 42)):
        pen.disc(ink.BROWN, x, y, 3)


def doughnut(pen: Pen) -> None:
    pen.disc(ink.TAN, 50, 50, 42)
    pen.star(ink.PINK, 50, 49, 29, 25, 8, 7)
    for (x, y), colour in zip(ring(50, 49, 25, 6, 15), 2 * (ink.WHITE, ink.BLUE, ink.YELLOW), strict=True):
        pen.line(colour, 4, (x - 2, y - 2), (x + 2, y + 2))
    pen.disc(CLEAR, 50, 50, 14)


def cup(pen: Pen) -> None:
    pen.arc(ink.SLATE, 8, 73, 56, 14, -90, 90)
    pen.box(ink.SLATE, 14, 34, 72, 88, 14)
    pen.oval(ink.SILVER, 43, 37, 29, 11)
    pen.oval(ink.BROWN, 43, 37, 23, 7)
    for x in (34, 52):
        pen.line(ink.SILVER, 5, (x, 18), (x + 3, 9))


def fish(pen: Pen) -> None:
    pen.polygon("#ff6234", (64, 50), (90, 30), (90, 70), rounding=3)
    pen.oval(ink.ORANGE, 42, 50, 35, 26)
    pen.oval(ink.WHITE, 48, 50, 7, 25)
    pen.disc(ink.DARK, 25, 45, 4.5)


# fmt: off
PICTURES = (
    apple, pear, cherries, grapes, orange, melon, banana, strawberry, carrot, mushroom, acorn, clover,
    tulip, pine, sun, cloud, drop, flame, bolt, snowflake, rainbow, star, heart, gem,
    crown, key, umbrella, balloon, boat, house, note, gift, cone, doughnut, cup, fish,
)
# fmt: on
