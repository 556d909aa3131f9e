"""The conditional logistic model: a guess's probability is in proportion to exp(weights · clues)."""

import re
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .sheets import Json, Sheet

Vector = NDArray[np.float64]
ROW = re.compile(r'(\{Clue::\w+, "(\w+)", )(-?[\d.]+)(\})')
# The share of labels that may be wrong. It keeps one such sheet from pulling the weights far.
LABEL_ERRORS = 0.001
# What a sheet that we made counts for, against a real one. At full weight, the generator's habits, such as
# its many square cells, made the detector worse on real sheets.
IMPORTANCE = {"generated": 0.25, "rearranged": 0.5}
# Of the prior for a new clue, whose weight is still 0.
NEW_DEVIATION = 3


def read_weights(table: Path) -> dict[str, float]:
    return {row[2]: float(row[3]) for row in ROW.finditer(table.read_text(encoding="utf-8"))}


def write_weights(table: Path, weights: dict[str, float]) -> None:
    text = ROW.sub(lambda row: f"{row[1]}{weights[row[2]]:g}{row[4]}", table.read_text(encoding="utf-8"))
    table.write_text(text, encoding="utf-8")


@dataclass
class Choice:
    """The candidates of one sheet."""

    # A row for each candidate, and a column for each clue.
    clues: Vector
    is_right: NDArray[np.bool_]
    # Candidates of one pitch have one number, and only the best of them is offered.
    groups: NDArray[np.int64]
    importance: float

    @staticmethod
    def of(sheet: Sheet, candidates: list[Json], names: list[str]) -> "Choice":
        pitches: dict[str, int] = {}
        return Choice(
            np.array([[candidate["clues"].get(name, 0.0) for name in names] for candidate in candidates]),
            np.array([sheet.is_right(candidate) for candidate in candidates]),
            np.array([pitches.setdefault(str(candidate.get("pitch")), len(pitches)) for candidate in candidates]),
            IMPORTANCE.get(sheet.set, 1),
        )

    def rivals(self, weights: Vector) -> Vector:
        """The clues of the best right candidate, then those of the best wrong one of each pitch."""
        order = np.argsort(-(self.clues @ weights), kind="stable")
        right, wrong = order[self.is_right[order]], order[~self.is_right[order]]
        firsts = np.unique(self.groups[wrong], return_index=True)[1]
        rivals: Vector = self.clues[np.concatenate([right[:1], wrong[firsts]])]
        return rivals


def probabilities(rivals: Vector, weights: Vector) -> Vector:
    scores = rivals @ weights
    odds: Vector = np.exp(scores - scores.max())
    return odds / float(odds.sum())


def log_loss(choices: list[Choice], weights: Vector) -> float:
    """The mean of minus the logarithm of the right guess's probability. Each choice has a right candidate."""
    return -float(
        np.mean([np.log(probabilities(choice.rivals(weights), weights)[0] + LABEL_ERRORS) for choice in choices])
    )


def fit(choices: list[Choice], start: Vector, deviation: float) -> Vector:
    """The most likely weights under a normal prior about `start`, by damped Newton steps, to one decimal.
    No weight changes its sign: the search relies on some, and each says whether its clue is for or against."""
    weights = start.copy()
    least, most = np.where(start > 0, 0.1, -np.inf), np.where(start < 0, -0.1, np.inf)
    precision = np.where(start == 0, NEW_DEVIATION, deviation) ** -2.0
    for _ in range(12):
        gradient = (start - weights) * precision
        curvature = np.diag(precision)
        for choice in choices:
            rivals = choice.rivals(weights)
            chances = probabilities(rivals, weights)
            trust = choice.importance * chances[0] / (chances[0] + LABEL_ERRORS)
            centred = rivals - chances @ rivals
            gradient += trust * centred[0]
            curvature += trust * (centred.T * chances) @ centred
        is_free = ~((weights <= least) & (gradient < 0) | (weights >= most) & (gradient > 0))
        weights[is_free] += 0.7 * np.linalg.solve(curvature[np.ix_(is_free, is_free)], gradient[is_free])
        weights = np.clip(weights, least, most)
    return np.round(weights, 1) + 0.0  # Adding 0 turns -0 into 0.
