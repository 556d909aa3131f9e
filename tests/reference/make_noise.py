#!/usr/bin/env python3
"""Prints noise.json: the noise of docs/format.md in exact arithmetic, without the runtime."""

import json
import math
from fractions import Fraction

WORD = 2**32


def mix(h: int) -> int:
    h %= WORD
    h = (h ^ (h >> 16)) * 0x85EBCA6B % WORD
    h = (h ^ (h >> 13)) * 0xC2B2AE35 % WORD
    return h ^ (h >> 16)


def random(seed: int, index: int) -> Fraction:
    return Fraction(mix(mix(seed + 0x9E3779B9) + index), WORD)


def noise(seed: int, frequency: float, time: float) -> float:
    position = Fraction(time) * Fraction(frequency)
    cell = math.floor(position)
    u = position - cell
    weight = 6 * u**5 - 15 * u**4 + 10 * u**3
    return float(2 * ((1 - weight) * random(seed, cell) + weight * random(seed, cell + 1)) - 1)


def main() -> None:
    times = [-3.25, -0.125, 0, 0.3, 1, 2.75, 1000.5, 2.0**33 + 0.5]
    cases = [
        {"seed": seed, "frequency": frequency, "t": times, "value": [noise(seed, frequency, t) for t in times]}
        for seed, frequency in [(0, 1), (7, 2.5), (-1, 0.25), (WORD + 7, 8)]
    ]
    table = {
        "source": "make_noise.py; random holds random(7, 0) to random(7, 11)",
        "tolerance": 1e-12,
        "random": [float(random(7, index)) for index in range(12)],
        "cases": cases,
    }
    print(json.dumps(table))


if __name__ == "__main__":
    main()
