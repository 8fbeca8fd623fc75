"""Where things go in the picture of a game: a row for each round, a column for each seat.

Lengths are in cells, the room that one die takes.
"""

from collections.abc import Sequence
from math import ceil
from string import ascii_uppercase
from typing import NamedTuple

from engine import Cup, Settled

LETTERS = ascii_uppercase
"""Seats are lettered, since no font at hand can draw every name."""

LONGEST_SIDE = 2560
"""Telegram scales a larger photo down."""
SMALLEST_CELL, LARGEST_CELL = 24, 80
NUMBER, CALL, GUTTER, HEADER, ROW, MARGIN = 1.5, 2.6, 0.9, 1.5, 1.3, 0.3
MOST_PANELS = 6
NARROWEST = 4
"""A column has room for this many dice, so that a name fits over a short game's cup."""


class Row(NamedTuple):
    number: int
    cups: tuple[Cup, ...]
    ruling: Settled | None
    """None if the cups were never lifted."""


class Layout(NamedTuple):
    """A long game is cut into `panels` that stand side by side."""

    rows: Sequence[Row]
    columns: tuple[float, ...]
    panels: int

    @property
    def rows_per_panel(self) -> int:
        return max(1, ceil(len(self.rows) / self.panels))

    @property
    def panel_width(self) -> float:
        return NUMBER + CALL + sum(self.columns) + 2 * MARGIN

    @property
    def size(self) -> tuple[float, float]:
        """Never flatter than 10 to 1: Telegram refuses a photo past 20 to 1."""
        width = self.panels * self.panel_width
        return width, max(HEADER + ROW * self.rows_per_panel + 2 * MARGIN, width / 10)

    @property
    def cell(self) -> int:
        """A cell in pixels."""
        return max(1, min(LARGEST_CELL, int(LONGEST_SIDE / max(self.size))))


def fit(rows: Sequence[Row], dice: Sequence[int]) -> Layout:
    """The layout with the largest dice. If even those are too small, the first rounds are cut."""
    while True:
        cups = zip(dice, *(map(len, row.cups) for row in rows), strict=True)
        columns = tuple(max(*held, NARROWEST) + GUTTER for held in cups)
        layouts = (Layout(rows, columns, panels) for panels in range(1, MOST_PANELS + 1))
        best = max(layouts, key=lambda layout: layout.cell)
        if best.cell >= min(SMALLEST_CELL, Layout(rows[-1:], columns, 1).cell):
            return best
        rows = rows[ceil(len(rows) / 20) :]
