"""Draws random frames of the kinds that sheets hold."""

import math
from collections.abc import Callable
from random import Random

from PIL import Image, ImageDraw

from .sheets import Pair

Color = tuple[int, int, int, int]
Frames = list[Image.Image]


def any_color(random: Random) -> Color:
    return random.randrange(30, 230), random.randrange(30, 230), random.randrange(30, 230), 255


def darker(color: Color) -> Color:
    return color[0] // 2, color[1] // 2, color[2] // 2, 255


def any_cell(random: Random) -> Pair:
    width = (
        random.choice([8, 16, 16, 24, 32, 32, 32, 48, 64, 64, 96]) if random.random() < 0.6 else random.randint(12, 130)
    )
    return width, width if random.random() < 0.55 else max(10, round(width * random.uniform(0.6, 1.7)))


class Canvas:
    """Takes places as shares of a cell. Smooth art is drawn larger, and scaled down."""

    def __init__(self, cell: Pair, is_smooth: bool) -> None:
        self.cell = cell
        self.scale = 2 if is_smooth else 1
        self.image = Image.new("RGBA", (cell[0] * self.scale, cell[1] * self.scale))
        self.draw = ImageDraw.Draw(self.image)

    def at(self, x: float, y: float) -> Pair:
        return round(x * (self.image.width - 1)), round(y * (self.image.height - 1))

    def blob(self, x: float, y: float, width: float, height: float, color: Color, is_round: bool = True) -> None:
        shape = self.draw.ellipse if is_round else self.draw.rectangle
        shape(
            (*self.at(x - width / 2, y - height / 2), *self.at(x + width / 2, y + height / 2)),
            color,
            darker(color),
            self.scale,
        )

    def limb(self, start: tuple[float, float], end: tuple[float, float], thickness: float, color: Color) -> None:
        self.draw.line([self.at(*start), self.at(*end)], color, max(1, round(thickness * min(self.image.size))))

    def finish(self) -> Image.Image:
        return self.image.resize(self.cell, Image.BOX)


def walker(random: Random, count: int) -> Frames:
    """A character whose limbs swing, and whose head and trunk bob."""
    cell, is_smooth = any_cell(random), random.random() < 0.4
    skin, coat, legs = (any_color(random) for _ in range(3))
    width, height, ground = random.uniform(0.45, 1), random.uniform(0.6, 1), random.choice([1, 1, 0.95])
    head, swing, middle = random.uniform(0.25, 0.6), random.uniform(0.05, 0.45), random.gauss(0.5, 0.03)
    frames = []
    for i in range(count):
        canvas, stride = Canvas(cell, is_smooth), swing * width * math.sin(i * 1.1 + 0.4)
        top = ground - height * ground + random.uniform(0, 0.05)
        hip, neck = ground - 0.22 * height, top + head * height
        for side in (-1, 1):
            canvas.limb((middle, hip - 0.05), (middle + side * (abs(stride) + 0.05), ground), 0.13 * width, legs)
            canvas.limb(
                (middle, neck),
                (middle + side * width * random.uniform(0.3, 0.48), hip - abs(stride) / 2),
                0.1 * width,
                coat,
            )
        canvas.blob(middle, (neck + hip) / 2, 0.5 * width, abs(hip - neck) + 0.12, coat, is_smooth)
        canvas.blob(middle, (top + neck) / 2, min(0.95, 1.5 * head) * width, neck - top, skin)
        canvas.blob(middle + 0.1 * width, (top + neck) / 2, 0.06, 0.08, legs)
        frames.append(canvas.finish())
    return frames


def burst(random: Random, count: int) -> Frames:
    """Sparks, leaves or puffs, which fly apart. A frame is several patches."""
    side = random.choice([16, 24, 32, 32, 48, 64, 64, 96, random.randint(20, 100)])
    color, size, is_smooth = any_color(random), random.uniform(0.1, 0.3), random.random() < 0.3
    pieces, start, shrink = random.randint(3, 8), random.uniform(0.05, 0.3), random.uniform(0, 0.7)
    angles = [math.tau * (i + 0.5 + random.gauss(0, 0.12)) / pieces for i in range(pieces)]
    frames = []
    for i in range(count):
        canvas, time = Canvas((side, side), is_smooth), i / count
        reach, now = start + (0.5 - size / 2 - start) * time, size * (1 - shrink * time)
        for angle in angles:
            x, y = (0.5 + reach * f(angle) + random.gauss(0, 0.015) for f in (math.cos, math.sin))
            canvas.blob(x, y, now * random.uniform(0.6, 1.1), now * random.uniform(0.6, 1.1), color)
        frames.append(canvas.finish())
    return frames


def tiles(random: Random, count: int) -> Frames:
    """Squares that fill their cells, from a few colours and with marks of their own."""
    side = random.choice([8, 16, 16, 16, 18, 24, 32, 32, 48, 64])
    palette, has_edge = [any_color(random) for _ in range(random.randint(2, 8))], random.random() < 0.5
    frames = []
    for _ in range(count):
        canvas, base = Canvas((side, side), False), random.choice(palette)
        canvas.draw.rectangle((0, 0, side - 1, side - 1), base, darker(base) if has_edge else None)
        for _ in range(random.randint(1, 6)):
            size = random.uniform(0.05, 0.4)
            canvas.blob(random.uniform(0.2, 0.8), random.uniform(0.2, 0.8), size, size, random.choice(palette))
        frames.append(canvas.finish())
    return frames


def platforms(random: Random, count: int) -> Frames:
    """Tiles that continue into each other: runs of a left end, middles and a right end."""
    side = random.choice([8, 16, 16, 16, 32, 32, 64])
    ground, cover, depth = any_color(random), any_color(random), random.randint(2, side // 2)
    frames: Frames = []
    length, count = random.randint(2, 4), max(count, 8)  # Fewer would be one platform, and no set of tiles.
    while len(frames) < count:
        run = Image.new("RGBA", (side * length, side))
        draw = ImageDraw.Draw(run)
        draw.rounded_rectangle((0, 0, run.width - 1, side - 1), side // 3, ground, darker(ground))
        draw.rectangle((2, 1, run.width - 3, depth), cover)
        for _ in range(random.randint(0, 4 * length)):
            draw.point((random.randrange(3, run.width - 3), random.randrange(2, side - 2)), darker(cover))
        frames += [run.crop((side * i, 0, side * (i + 1), side)) for i in range(length)]
    return frames[:count]


def part(random: Random) -> Image.Image:
    """One connected thing, cropped close: a limb, a tool or a prop, made of shapes along a line."""
    width = random.randint(12, 90)
    canvas = Canvas((width, round(width * random.uniform(1, 3.5))), random.random() < 0.7)
    shapes, style = random.randint(1, 4), random.choice(["symmetric", "symmetric", "flush", "ragged"])
    ends = [0.0, *sorted(random.uniform(0.15, 0.85) for _ in range(shapes - 1)), 1.0]
    canvas.limb((0.5, 0.1), (0.5, 0.9), 0.15, any_color(random))
    for top, bottom in zip(ends, ends[1:]):
        size = random.uniform(0.55 if style == "flush" else 0.35, 1)
        # A flush part has one straight side, as a boot, a flag or an axe has.
        x = {"symmetric": 0.5, "flush": size / 2, "ragged": 0.5 + random.uniform(-1, 1) * min(size, 1 - size) / 2}[style]
        is_round = style != "flush" and random.random() < 0.6
        canvas.blob(x, (top + bottom) / 2, size, bottom - top + 0.06, any_color(random), is_round)
    image = canvas.finish()
    image = image.crop(image.getchannel("A").getbbox())
    if random.random() < 0.4:  # A round size alone must not suggest tiles.
        image = image.resize((max(16, image.width // 16 * 16), max(16, image.height // 16 * 16)), Image.BOX)
    return image.transpose(Image.ROTATE_90) if random.random() < 0.4 else image


ANIMATIONS: list[Callable[[Random, int], Frames]] = [walker, walker, walker, burst, burst, tiles, tiles, platforms]
