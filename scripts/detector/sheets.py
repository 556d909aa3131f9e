"""Sheets whose right cut is known, and whether a guess is that cut."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PIL import Image

Pair = tuple[int, int]
Json = dict[str, Any]


@dataclass(frozen=True)
class Grid:
    cell: Pair
    margin: Pair = (0, 0)
    spacing: Pair = (0, 0)

    def pitch(self, axis: int) -> int:
        return self.cell[axis] + self.spacing[axis]

    def strips(self, axis: int, ink_end: int) -> int:
        """How many columns (axis 0) or rows it takes to reach the last drawn pixel."""
        return (ink_end - 1 - self.margin[axis]) // self.pitch(axis) + 1


@dataclass(frozen=True)
class Sheet:
    file: Path
    # Results are reported for each set.
    set: str
    # The grid, or the number of islands.
    cut: Grid | int
    # One past the last drawn column and row.
    ink_end: Pair

    def is_right(self, guess: Json) -> bool:
        """`guess` is as print_clues gives it. Pixels cannot tell a blank border from a gap, so a cell's edge
        may lie anywhere in the gap."""
        truth = self.cut
        if isinstance(truth, int) or "islands" in guess:
            return guess.get("islands") == truth
        grid = grid_of(guess)
        for axis, end in enumerate(self.ink_end):
            if truth.strips(axis, end) == 1:
                if grid.strips(axis, end) > 1:
                    return False
            elif grid.pitch(axis) != truth.pitch(axis):
                return False
            elif abs(grid.margin[axis] - truth.margin[axis]) > max(truth.margin[axis], truth.spacing[axis]):
                return False
        return True


def grid_of(entry: Json) -> Grid:
    def pair(key: str) -> Pair:
        value = entry.get(key, 0)
        return (value, value) if isinstance(value, int) else (value[0], value[1])

    return Grid(pair("cell"), pair("margin"), pair("spacing"))


def ink_end(image: Image.Image) -> Pair:
    """Leaves out faint pixels, as detection does."""
    box = image.convert("RGBA").getchannel("A").point([0] * 9 + [255] * 247).getbbox()
    return (box[2], box[3]) if box else image.size


def labelled_folder(folder: Path) -> list[Sheet]:
    """The sheets that the folder's truth.json lists, each with `file`, `cell`, and any `margin` and `spacing`."""
    return [
        Sheet(folder / entry["file"], folder.name, grid_of(entry), ink_end(Image.open(folder / entry["file"])))
        for entry in json.loads((folder / "truth.json").read_text(encoding="utf-8"))
    ]


def frames_of(sheet: Sheet) -> list[Image.Image]:
    """The drawn cells of a grid, in reading order."""
    grid = sheet.cut
    if isinstance(grid, int):
        return []
    image = Image.open(sheet.file).convert("RGBA")
    cells = [
        image.crop((x, y, x + grid.cell[0], y + grid.cell[1]))
        for y in range(grid.margin[1], image.height - grid.cell[1] + 1, grid.pitch(1))
        for x in range(grid.margin[0], image.width - grid.cell[0] + 1, grid.pitch(0))
    ]
    return [cell for cell in cells if cell.getchannel("A").getbbox()]
