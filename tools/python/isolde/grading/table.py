"""grades.csv, which a run adds to. Other students' rows stay, and so does all that people have added."""

from __future__ import annotations

import contextlib
import csv
import io
import math
import re
from pathlib import Path

from ..commands.output import csv_cell, replace_file
from ..courses.printouts import read_text
from ..errors import IsoldeError

Row = dict[str, object]

MARKS = {"student", "score", "wins"}


def key(heading: str) -> str:
    return heading.strip().lower()


def number(cell: object) -> float:
    """Also as a spreadsheet saves it, with a decimal comma. NaN where there is none."""
    try:
        return float(str(cell).replace(",", "."))
    except ValueError:
        return math.nan


def plain(cell: object) -> str:
    """Without what a spreadsheet may drop."""
    return " ".join(str(csv_cell(cell)).replace("'", "").split())


class Table:
    """Its cells are text, and are written back as they were read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.title: list[list[str]] = []
        self.header: list[str] = []
        self.rows: list[list[str]] = []
        self.filled: set[int] = set()
        """The `id` of each row that `put` has filled, which no other student may take."""
        if not path.exists():
            return
        try:
            with path.open("rb") as file:
                text = read_text(file).removeprefix("\ufeff")
        except ValueError as error:
            raise IsoldeError(f"{path}: {error}") from None
        if not text.strip():
            return
        for delimiter in ",;\t":
            with contextlib.suppress(csv.Error, StopIteration):
                reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
                rows = [row for row in reader if "".join(row).strip() and not row[0].startswith("sep=")]
                at = next(at for at, row in enumerate(rows) if MARKS.issubset(map(key, row)))
                width = max(map(len, rows[at:]))
                self.title = rows[:at]
                self.header, *self.rows = (row + [""] * (width - len(row)) for row in rows[at:])
                return
        raise IsoldeError(
            f"{path} is left alone: it is not a whole CSV table with the columns student, score and wins"
        )

    def column(self, heading: str) -> int:
        """Adds it where it is new."""
        keys = list(map(key, self.header))
        if key(heading) not in keys:
            self.header.append(heading)
            for row in self.rows:
                row.append("")
        return [*keys, key(heading)].index(key(heading))

    def get(self, row: list[str], heading: str) -> str:
        return row[self.column(heading)]

    def is_about(self, row: list[str], cells: Row) -> bool:
        ids = [
            re.sub(r"^0+|[.,]0+$", "", plain(cell))
            for cell in (self.get(row, "student_id"), cells["student_id"])
        ]
        return ids[0] == ids[1] if all(ids) else plain(self.get(row, "student")) == plain(cells["student"])

    def row_of(self, cells: Row) -> list[str]:
        """A new row where the student has none, or where it is not clear which of several is meant."""
        rows = [row for row in self.rows if id(row) not in self.filled and self.is_about(row, cells)]
        for heading in ("student", "student_id"):
            rows = [row for row in rows if self.get(row, heading) == csv_cell(cells[heading])] or rows
        if len({self.get(row, "student_id") for row in rows}) != 1:
            self.rows += (rows := [[""] * len(self.header)])
        self.filled.add(id(rows[0]))
        return rows[0]

    def put(self, cells: Row) -> None:
        """Fills in a student's row, and empties its scores against rungs that were not played."""
        places = {self.column(name): value for name, value in cells.items() if value or name != "student_id"}
        row = self.row_of(cells)
        for place, heading in enumerate(self.header):
            if place in places or key(heading).startswith("against "):
                row[place] = str(csv_cell(places.get(place, "")))

    def rank(self) -> None:
        """Sorts the rows, best first. Equal scores share a rank, and a row with no score has none."""

        def merit(row: list[str]) -> tuple[float, bool]:
            score, games = number(self.get(row, "score")), number(self.get(row, "games"))
            return (-1, False) if math.isnan(score) or math.isnan(games) else (score, games > 0)

        self.rows.sort(key=merit, reverse=True)
        merits = list(map(merit, self.rows))
        for row, own in zip(self.rows, merits):
            if own[0] >= 0 or self.get(row, "rank").isdecimal():
                row[self.column("rank")] = str(merits.index(own) + 1) if own[0] >= 0 else ""

    def write(self) -> None:
        """Excel reads UTF-8 only after a byte order mark."""
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([*self.title, self.header, *self.rows])
        replace_file(self.path, text.getvalue().encode("utf-8-sig"))
