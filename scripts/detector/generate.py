"""Lays frames out as sheets: frames that were drawn at random, and those of labelled sheets."""

import math
from pathlib import Path
from random import Random

from PIL import Image

from .drawing import ANIMATIONS, Frames, part, walker
from .sheets import Grid, Sheet, frames_of, ink_end

Layout = tuple[Image.Image, Grid | int]


def on_grid(random: Random, frames: Frames) -> Layout:
    """Mostly a plain strip or table, as most real sheets are."""
    count, shape, style = len(frames), random.random(), random.random()
    columns = count if count < 4 or (shape < 0.5 and count <= 16) else random.randint(2, min(count - 1, 10))
    columns = 1 if shape > 0.95 and count <= 10 else columns
    margin, spacing = (
        random.choice([(0, 1), (0, 2), (1, 1), (1, 2), (2, 2), (4, 4)]) if style < 0.15 and count > 2 else (0, 0)
    )
    grid = Grid(frames[0].size, (margin, margin), (spacing, spacing))
    width = 2 * margin + columns * grid.pitch(0) - spacing
    height = 2 * margin + math.ceil(count / columns) * grid.pitch(1) - spacing
    if 0.15 <= style < 0.21 and count > 3:
        width, height = (1 << (side - 1).bit_length() for side in (width, height))
    elif 0.21 <= style < 0.23 and columns > 2:
        width -= 1
    elif 0.23 <= style < 0.24 and columns > 2:
        width += random.randint(1, grid.cell[0])
    image = Image.new("RGBA", (width, height))
    for i, frame in enumerate(frames):
        image.paste(frame, (margin + i % columns * grid.pitch(0), margin + i // columns * grid.pitch(1)))
    if random.random() < 0.06:
        image = Image.alpha_composite(Image.new("RGBA", image.size, random.choice(["magenta", "white", "teal"])), image)
    return image, grid


def packed(random: Random, frames: Frames) -> Layout:
    """Each frame trimmed, in rows with uneven gaps. The frames must be of one patch each."""
    pieces = [frame.crop(frame.getchannel("A").getbbox()) for frame in frames]
    width = max(piece.width for piece in pieces) * random.randint(3, 7) + 20
    image = Image.new("RGBA", (width, sum(piece.height + 20 for piece in pieces)))
    x, y, bottom = random.randint(0, 6), random.randint(0, 6), 0
    for piece in pieces:
        if x + piece.width > width:
            x, y = random.randint(0, 6), bottom + random.randint(2, 8)
        drop = random.randint(0, 4)
        image.paste(piece, (x, y + drop))
        x, bottom = x + piece.width + random.randint(2, 12), max(bottom, y + drop + piece.height)
    return image.crop((0, 0, width, bottom + random.randint(0, 6))), len(pieces)


def alone(random: Random, frame: Image.Image) -> Layout:
    image = frame.crop(frame.getchannel("A").getbbox()) if random.random() < 0.5 else frame
    return image, Grid(image.size)


def any_count(random: Random) -> int:
    return random.choice([2, 2, 3, 4, 4, 5, 6, 6, 7, 8, 8, 10, 12, 16, 20, 24])


def drawn_layout(random: Random) -> Layout:
    kind = random.random()
    if kind < 0.2:
        return alone(random, part(random) if kind < 0.15 else walker(random, 1)[0])
    if kind < 0.28:
        count = random.randint(4, 20)
        return packed(random, walker(random, count) if kind < 0.24 else [part(random) for _ in range(count)])
    return on_grid(random, random.choice(ANIMATIONS)(random, any_count(random)))


def save(layout: Layout, file: Path, set_name: str) -> Sheet:
    image, cut = layout
    image.save(file, compress_level=1)
    return Sheet(file, set_name, cut, ink_end(image))


def generated_sheets(random: Random, count: int, folder: Path) -> list[Sheet]:
    return [save(drawn_layout(random), folder / f"generated-{i}.png", "generated") for i in range(count)]


def rearranged_sheets(random: Random, sheets: list[Sheet], folder: Path) -> list[Sheet]:
    """From each sheet of several frames: two runs of its frames in new layouts, and for some one frame alone."""
    made: list[Sheet] = []
    for sheet in sheets:
        frames = frames_of(sheet)
        if len(frames) < 2 or max(frames[0].size) > 160:
            continue
        layouts = [alone(random, random.choice(frames))] if random.random() < 0.4 else []
        for _ in range(2):
            count = min(any_count(random), len(frames))
            first = random.randint(0, len(frames) - count)
            layouts.append(on_grid(random, frames[first : first + count]))
        for layout in layouts:
            made.append(save(layout, folder / f"rearranged-{len(made)}.png", "rearranged"))
    return made
