"""Labels the art of Debian's btanks-data, boswars-data and pingus-data by what each game's own data says."""

import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image

from .sheets import Grid, Pair, Sheet, ink_end

MOST_PIXELS = 1 << 20
# A cell of None means that the game draws the image whole.
Labels = Iterator[tuple[Path, Pair | None]]


def battle_tanks(game: Path) -> Labels:
    root = ElementTree.parse(game / "data/resources.xml").getroot()
    for entry in root.iter("animation"):
        width, height = (
            int(entry.get("size") or entry.get(key) or root.attrib[key]) for key in ("tile_width", "tile_height")
        )
        yield game / "data/tiles" / entry.attrib["tile"], (width, height)


def bos_wars(game: Path) -> Labels:
    unit = r'Image *= *\{"file", *(GetCurrentLuaPath\(\) *\.\. *)?"/?([^"]+)", *"size", *\{(\d+), *(\d+)\}'
    missile = r'File *= *(GetCurrentLuaPath\(\) *\.\. *)?"/?([^"]+)",\s*Size *= *\{(\d+), *(\d+)\}'
    for script in sorted(game.rglob("*.lua")):
        text = script.read_text(encoding="latin-1")
        for is_beside, name, width, height in re.findall(unit, text) + re.findall(missile, text):
            yield (script.parent if is_beside else game) / name, (int(width), int(height))


def pingus(game: Path) -> Labels:
    images = game / "data/images"
    for sprite in sorted(images.rglob("*.sprite")):
        text = sprite.read_text(encoding="latin-1")
        name, size = re.search(r'\(image "([^"]+)"', text), re.search(r"\(size (\d+) (\d+)", text)
        if name and size and "(array" in text:
            file = game / "data" / name[1][1:] if name[1].startswith("/") else sprite.parent / name[1]
            yield file, (int(size[1]), int(size[2]))
    # The pieces that levels are built from. There are so many that every other one is enough.
    for file in sorted([*images.glob("groundpieces/**/*.png"), *images.glob("hotspots/**/*.png")])[::2]:
        yield file, None


def game_sheets(games: Path) -> list[Sheet]:
    """`games` is usr/share/games. An image is left out unless one stated cell divides it."""
    sheets = []
    for name, read in (("btanks", battle_tanks), ("boswars", bos_wars), ("pingus", pingus)):
        cells: dict[Path, set[Pair]] = {}
        for file, stated in read(games / name):
            if file.is_file() and (stated or file.resolve() not in cells):
                cells.setdefault(file.resolve(), set()).add(stated or Image.open(file).size)
        for file, (cell, *others) in cells.items():
            image = Image.open(file)
            if others or image.width % cell[0] or image.height % cell[1] or image.width * image.height > MOST_PIXELS:
                continue
            if image.convert("RGBA").getchannel("A").getbbox():
                sheets.append(
                    Sheet(file, "game pictures" if cell == image.size else "game sheets", Grid(cell), ink_end(image))
                )
    return sheets


def is_held_out(sheet: Sheet) -> bool:
    """True for about a third. Files whose names begin with one word are often variants, and stay together."""
    word = re.split(r"[^a-z]", sheet.file.stem.lower().removeprefix("unit_"))[0]
    return zlib.crc32(word.encode()) % 3 == 0
