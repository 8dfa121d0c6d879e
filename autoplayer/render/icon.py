"""The program's icon: two tiles and the link between them."""

import io

from PIL import Image, ImageDraw


def icon_png() -> bytes:
    picture = Image.new("RGBA", (256, 256))
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, 255, 255), 52, "#0d5bd0")
    pen.line([(72, 170), (72, 60), (184, 60), (184, 170)], "#ffd21f", 22, joint="curve")
    for left in (28, 140):
        pen.rounded_rectangle((left, 124, left + 88, 220), 18, "white")
        pen.circle((left + 44, 172), 24, "#e5484d")
    data = io.BytesIO()
    picture.resize((64, 64), Image.Resampling.LANCZOS).save(data, "PNG")
    return data.getvalue()
