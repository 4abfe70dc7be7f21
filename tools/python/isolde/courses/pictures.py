"""Reads the boards that the courses draw, and the states that Adversarial Search prints."""

from __future__ import annotations

import functools
import itertools
import random
import re
from dataclasses import dataclass, replace

from ..board import Board, random_game
from .position import UDACITY, Position, Square, udacity_position

STATE = re.compile(
    r"\(board=(\d{1,40}),\s?ply_count=(\d{1,9}),\s?locs=\((\d{1,3}|None),\s?(\d{1,3}|None)\)\)",
    re.IGNORECASE,
)
# Stands in a text where `take_pictures` has taken one out.
PLACEHOLDER = "\0"

FIRST_MARKS = ("1", "Q1", "K1", "R1", "R2", "11", "12")
SECOND_MARKS = ("2", "Q2", "K2", "R3", "R4", "21", "22")
EMPTY_MARKS = ("", "O")
BLOCKED_MARKS = ("-", "--", "X", "><")
# The marks of the boards whose rows are named by letters, and the same in the other courses' marks.
LETTERED_MARKS = {"X": "Q1", "O": "Q2", "-": "", "#": "X"}
ROW_LETTERS = "ABCDEFGHIJKLMNOP"


@functools.lru_cache
def start_of(variant: str) -> Board:
    """Shared by all callers, so play on a copy."""
    return Board(variant)


@functools.lru_cache
def takes_a_square_a_ply(variant: str) -> bool:
    """Whether the number of empty squares tells whose turn it is. A few random games decide."""
    start, dice = start_of(variant), random.Random(1)
    empty = len(Position.of(start).empty)
    games = [random_game(start, dice, plies) for plies in range(3, 13) for _ in range(10)]
    return all(len(Position.of(g).empty) == empty - len(g.move_stack) for g in games if not g.is_game_over())


def side_to_move(position: Position, variant: str) -> int:
    first, second = len(position.placed(0)), len(position.placed(1))
    opening, is_countable = Position.of(start_of(variant)), takes_a_square_a_ply(variant)
    if position.blocked() == opening.blocked() and (first != second or is_countable or not first):
        return int(first > second)
    if not is_countable:
        raise ValueError(f"in {variant} the picture does not show whose turn it is: give the turn")
    return (len(opening.empty) - len(position.empty)) % 2


@dataclass(frozen=True)
class Picture:
    position: Position
    variant: str | None
    """None where several games are drawn in this way."""
    closed: frozenset[Square] = frozenset()
    """Empty squares that are closed for one turn."""
    shows_turn: bool = False
    is_lettered: bool = False
    """Whether letters name its rows."""

    def board(self, variant: str | None, turn: bool | None) -> Board:
        position = self.position
        if not (variant := variant or self.variant):
            raise ValueError("several games are drawn like this picture: give the variant")
        if not self.shows_turn:
            position.check_size(start_of(variant))
            side = side_to_move(position, variant) if turn is None else int(not turn)
            position = replace(position, side=side)
        moves = replace(position, empty=position.empty - self.closed).board(start_of(variant)).legal_moves
        if not (board := position.board_with_moves(start_of(variant), moves)):
            raise ValueError(f"the picture's closed squares do not fit {variant}")
        return board


def picture_of_state(text: str) -> Picture:
    if not (state := STATE.search(text)):
        raise ValueError(f"the state {text!r:.60} is damaged")
    places = [int(cell) if cell.isdigit() else None for cell in (state[3], state[4])]
    return Picture(udacity_position(int(state[1]), int(state[2]), places), UDACITY, shows_turn=True)


@dataclass(frozen=True)
class Row:
    label: str
    marks: list[str]
    rest: str = ""
    """What stands to the right of the board."""


def row_of(line: str) -> Row | None:
    """None for a line that is no row of a picture."""
    label, *words = line.upper().replace("|", " ").split() or [""]
    marks = [LETTERED_MARKS[word] for word in itertools.takewhile(LETTERED_MARKS.__contains__, words)]
    if len(label) == 1 and label in ROW_LETTERS and len(marks) > 2:
        return Row(label, marks, " ".join(words[len(marks) :]))
    before, *cells = (cell.strip().upper() for cell in line.removesuffix("|").split("|"))
    is_header = [label, *words[:3]] == list("1234") or cells == list(map(str, range(len(cells))))
    if len(cells) < 2 or is_header:
        return None
    if not line.endswith("|"):
        raise ValueError("a row of a picture is cut short, or has text after it")
    # Only the picture with two queens a side has no bar before its first column. Its cells are four wide.
    if line.index("|") == 3 and all(len(cell) == 4 for cell in line.split("|")[1:-1]):
        return Row("", [before, *cells])
    return Row(before, cells)


def variant_of_marks(pieces: set[str], size: str) -> str | None:
    games = {
        "knight": {"1", "2", "K1", "K2"},
        "tworooks": {"R1", "R2", "R3", "R4"},
        "twoqueens": {"11", "12"},
    }
    return next((name + size for name, marks in games.items() if pieces & marks), None)


def picture_of_rows(rows: list[Row], is_mirrored: bool) -> Picture:
    width, height, labels = len(rows[0].marks), len(rows), [row.label for row in rows]
    if any(len(row.marks) != width for row in rows):
        raise ValueError("the picture's rows differ in length")
    if any(labels) and labels not in (list(map(str, range(height))), list(ROW_LETTERS[:height])):
        raise ValueError("the picture's rows are not named from 0 or from A: is one missing?")
    step = -1 if is_mirrored else 1
    cells = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row.marks[::step])}
    marks = set(cells.values())
    if unknown := marks - {*FIRST_MARKS, *SECOND_MARKS, *EMPTY_MARKS, *BLOCKED_MARKS}:
        raise ValueError(f"the picture has the unknown mark {min(unknown)!r:.20}")
    # Beside Q1 and Q2, a single dash is a square that is closed for one turn.
    dashes = (square for square, mark in cells.items() if mark == "-")
    closed = frozenset(dashes if marks & {"Q1", "Q2"} else ())
    first, second = ([s for s, mark in cells.items() if mark in own] for own in (FIRST_MARKS, SECOND_MARKS))
    if max(len(first), len(second)) > 2:
        raise ValueError("the picture has too many pieces")
    empty = frozenset(square for square, mark in cells.items() if mark in EMPTY_MARKS) | closed
    position, size = Position.with_pieces(width, height, empty, first, second), f"{width}x{height}"
    if labels[0] == "A":
        return Picture(position, f"queen{size}corners", is_lettered=True)
    return Picture(position, UDACITY if is_mirrored else variant_of_marks(marks, size), closed)


def take_pictures(lines: list[str]) -> list[Picture]:
    """Takes the pictures' rows out of the lines, and leaves a PLACEHOLDER where each picture began."""
    pictures: list[Picture] = []
    rows: list[Row] = []
    # DebugState alone draws rules between its rows, and it draws the files from right to left.
    is_mirrored = was_rule = False
    lines.append("end")
    for index, line in enumerate(map(str.rstrip, lines)):
        if not line:  # The courses end a row with "\n\r", which an editor may turn into two line ends.
            continue
        try:
            is_rule, row = line.replace(" ", "").startswith("+-+"), row_of(line)
            goes_on = row.label not in ("0", "A") if row else is_rule and not was_rule
            if rows and not goes_on:
                pictures.append(picture_of_rows(rows, is_mirrored))
                rows, is_mirrored = [], False
        except ValueError as error:
            raise ValueError(f"line {min(index + 1, len(lines) - 1)}: {error}") from None
        if row:
            lines[index] = row.rest if rows else PLACEHOLDER + row.rest
            is_mirrored |= was_rule and bool(rows) and not row.label
            rows.append(row)
        was_rule = is_rule
    lines.pop()
    return pictures
