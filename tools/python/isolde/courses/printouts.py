"""Reads games and boards from PGN, and from what the courses print."""

from __future__ import annotations

import contextlib
import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from ..board import Board
from ..records import Game, read_pgn
from .histories import GIVE_START, History, Step, play_history
from .match_log import take_logged_games
from .pictures import ROW_LETTERS, STATE, Picture, picture_of_state, start_of, take_pictures
from .position import UDACITY, Position, destination, name_of
from .scanner import Scanner

MAX_FILE_BYTES = 64 << 20
TOO_LARGE = f"it is larger than {MAX_FILE_BYTES >> 20} MB"
NOT_UTF8 = "it is not UTF-8, but perhaps UTF-16 or Latin-1: save it as UTF-8"
SQUARE_NAMINGS = ("rows", "chess")
# What word processors make of Python's punctuation.
PLAIN_PUNCTUATION = str.maketrans("\xa0\u2018\u2019\u201c\u201d\u2212\u2013", " ''\"\"--")
PGN_TAG = re.compile(r'^[ \t]*\[[ \t]*[A-Za-z]\w*[ \t]+"', re.MULTILINE)
PRINTOUT = re.compile(r"\[ ?[\[(]\d{1,3}, ?\d|<Action|\(board=|move chosen|\|(?: ?[\w<>-]{0,2} {0,2}\|){4}")
# The tag of a game whose history may have begun after unseen moves.
ASSUMED_START = {"Start": "assumed"}
SQUARE = re.compile(r"\b([A-P])(\d\d?)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Hints:
    """What the user says of a text, where the text may not."""

    variant: str | None = None
    fen: str | None = None
    turn: bool | None = None
    squares: str | None = None
    needs_start: bool = False
    """Whether to refuse a history that may have begun after unseen moves, since those change its verdicts."""


def variant_of(history: History, pictures: list[Picture], hints: Hints) -> str:
    if history.form == "actions":
        if (hints.variant or UDACITY).lower() != UDACITY:
            raise ValueError(f"a history of plain numbers is one of {UDACITY}, and not of {hints.variant}")
        return UDACITY
    drawn = (picture.variant for picture in [*history.pictures.values(), *reversed(pictures)])
    if variant := hints.variant or next(filter(None, drawn), None):
        return variant
    if history.names or history.pictures:
        raise ValueError("several terms of CS 6601 print their games like this: give the variant")
    return "knight7x7"


def game_of_history(history: History, pictures: list[Picture], hints: Hints) -> Game:
    """It starts from the FEN, or else from a picture before it, or else from the variant's start."""
    start = start_of(variant_of(history, pictures, hints))
    # Four legal plies are not the work of a wrong variant.
    trusts_variant = bool(hints.variant) or len(history.moves) > 4
    if hints.fen:
        return play_history(
            history, start if hints.fen == "startpos" else start.at(hints.fen), trusts_variant
        )
    for picture in pictures:
        with contextlib.suppress(ValueError):
            board = picture.board(start.variant, hints.turn if history.side is None else not history.side)
            if (game := play_history(history, board, trusts_variant)).board.move_stack:
                return game
    game = play_history(history, start, trusts_variant)
    is_aind = start.variant == "knight7x7" or (history.form == "lists" and start.variant.startswith("knight"))
    if is_aind and not history.names and not history.pictures:
        game.headers |= ASSUMED_START
    return game


def lists_legal_moves(history: History, pictures: list[Picture], hints: Hints) -> bool:
    """Whether it is no history, but the moves of either player on the board that is printed before it."""
    listed = {move.square for move in history.moves if isinstance(move, Step)}
    for turn in (True, False) if pictures and history.form == "tuples" else ():
        with contextlib.suppress(ValueError):
            board = pictures[-1].board(hints.variant, turn)
            if listed == {destination(move, board.size()[1]) for move in board.legal_moves}:
                return True
    return False


def other_boards(pictures: list[Picture], games: list[Game], hints: Hints) -> list[Game]:
    """Those of the pictures that show no position of these games."""
    layouts, last_pieces = set(), set()
    for board in (game.board.copy() for game in games if pictures):
        last_pieces.add(Position.of(board).layout()[1:])
        layouts.add(Position.of(board).layout())
        for _ in board.move_stack:
            board.pop()
            layouts.add(Position.of(board).layout())
    others = [picture for picture in pictures if picture.position.layout() not in layouts]
    if any(picture.position.layout()[1:] in last_pieces for picture in others):
        raise ValueError(
            f"a game's last board has other blocks than its moves make: check the variant, or {GIVE_START}"
        )
    return [Game(picture.board(hints.variant, hints.turn)) for picture in others]


def games_of_items(scanner: Scanner, items: list[History | Picture], hints: Hints) -> list[Game]:
    games: list[Game] = []
    pictures: list[Picture] = []
    for item in items:
        if isinstance(item, Picture):
            pictures.append(item)
        elif not lists_legal_moves(item, pictures, hints):
            try:
                game = game_of_history(item, pictures, hints)
                games += [*other_boards(pictures, [*games[-1:], game], hints), game]
            except ValueError as error:
                raise ValueError(f"line {scanner.line_at(item.offset)}: {error}") from None
            pictures = []
    return games + other_boards(pictures, games[-1:], hints)


def read_moves(text: str, hints: Hints, squares: str) -> list[Game]:
    """PGN's moves with no tags. Under "rows", A5 is the fifth square of the top row."""
    if squares == "rows":
        variant = hints.variant or "queen8x8corners"
        height = start_of(variant).size()[1]
        text = SQUARE.sub(
            lambda name: name_of((ROW_LETTERS.index(name[1].upper()), int(name[2]) - 1), height), text
        )
        return read_pgn(text, variant)
    return read_pgn(text, hints.variant)


def games_without_tags(text: str, hints: Hints) -> list[Game]:
    """The courses on 8x8 name a row by a capital letter, and their lists of moves look like PGN."""
    if hints.squares or "vs. opponent" in text.lower() or "vs. computer" in text.lower():
        return read_moves(text, hints, hints.squares or "rows")
    variant, first = (hints.variant or "").lower(), re.search(r"\b1\.\s{0,9}([A-Pa-p])\d\d?\b", text)
    is_like_course = "8x8" in variant or "corners" in variant or not variant
    if not first or not (variant == "queen8x8corners" or (first[1].isupper() and is_like_course)):
        return read_moves(text, hints, "chess")
    readings, errors = [], []
    for squares in SQUARE_NAMINGS:
        try:
            readings.append(read_moves(text, hints, squares))
        except ValueError as error:
            errors.append(f"with --squares {squares}, {error}")
    if len(readings) == 1 and variant:
        return readings[0]
    if not variant:
        raise ValueError("a list of moves does not show its game: give the variant, such as queen8x8corners")
    raise ValueError(
        "; ".join(errors)
        or "both readings are legal: give --squares rows if a letter names a row from the top, "
        "as in the courses, or --squares chess if it names a file"
    )


def lines_of(text: str) -> list[str]:
    if len(text) > MAX_FILE_BYTES:
        raise ValueError(TOO_LARGE)
    if "\0" in (text := text.removeprefix("\ufeff").rstrip("\0")):
        raise ValueError(NOT_UTF8)
    return re.split(r"\r\n|\n\r?|\r", text.translate(PLAIN_PUNCTUATION))


def games_of_text(text: str, hints: Hints) -> list[Game]:
    lines = lines_of(text)
    plain = "\n".join(lines)
    if PGN_TAG.search(plain):
        if found := PRINTOUT.search(re.sub(r'\{[^{}]*\}|"[^"\n]*"|;.*', "", plain)):
            raise ValueError(
                f"it mixes PGN with a course's printout, at {found[0]!r}: give each its own file"
            )
        return read_pgn(text, hints.variant)
    is_log = re.search("initial game state:|final state:", plain, re.IGNORECASE)
    games = take_logged_games(lines) if is_log else []
    scanner = Scanner(lines)
    # Numbered moves are the PGN reader's, unless a board or a history stands beside them.
    if games or re.search(r"[pacdtlmx]|\[\],w?e", scanner.letters):
        return games + games_of_items(scanner, scanner.scan(), hints)
    games = games_without_tags(plain, hints)
    if plain.strip() and not (games and all(game.board.move_stack for game in games)):
        raise ValueError("it holds no game and no board in a form that Isolde knows")
    return games


def games_in(text: str, hints: Hints) -> list[Game]:
    """PGN keeps the tag of an assumed start, so a converted history is no more trusted than its source."""
    games = games_of_text(text, hints)
    for number, game in enumerate(games, 1):
        is_assumed = ASSUMED_START.items() <= game.headers.items()
        if hints.fen and is_assumed:
            del game.headers["Start"]
        elif hints.needs_start and is_assumed:
            raise ValueError(
                f"game {number}: AIND's history leaves out the moves that were applied before play(), as the "
                f"course's scripts apply two: {GIVE_START}"
            )
        if hints.fen and hints.fen != "startpos" and game.board.move_stack:
            start = start_of(game.board.variant)
            if game.board.root() == start != start.at(hints.fen):
                raise ValueError(
                    f"game {number} is PGN or a log, which has its own start: a FEN applies only to a move "
                    "history, so give the history itself, or add a FEN tag"
                )
    return games


def read_text(file: BinaryIO) -> str:
    if len(data := file.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
        raise ValueError(TOO_LARGE)
    try:
        return data.decode()
    except UnicodeDecodeError:
        raise ValueError(NOT_UTF8) from None


def parse_games(
    text: str, variant: str | None = None, fen: str | None = None, *, squares: str | None = None
) -> list[Game]:
    """The games in PGN, a matches.log or a course's printout. Damage raises ValueError.

    A history starts from `fen`, or else from the variant's start. A picture is a game with no moves.
    `squares` is "rows" or "chess", for moves such as A5 that can be read both ways.
    """
    if squares not in (None, *SQUARE_NAMINGS):
        raise ValueError(f"squares is {' or '.join(SQUARE_NAMINGS)}, not {squares!r:.40}")
    return games_in(text, Hints(variant, fen, squares=squares))


def read_games(
    path: str | os.PathLike[str],
    variant: str | None = None,
    fen: str | None = None,
    *,
    squares: str | None = None,
) -> list[Game]:
    """As `parse_games`, from a file."""
    with Path(path).open("rb") as file:
        return parse_games(read_text(file), variant, fen, squares=squares)


def read_board(text: str, variant: str | None = None, turn: bool | None = None) -> Board:
    """The one board in the text of `to_string()`, `print_board()`, `DebugState` or an `Isolation`'s repr.

    Raises ValueError where the picture leaves the variant or the turn open, and it is not given.
    """
    pictures = take_pictures(lines_of(text)) or [picture_of_state(state[0]) for state in STATE.finditer(text)]
    if len(pictures) != 1:
        raise ValueError(f"expected one board as a course prints it, and found {len(pictures)}")
    return pictures[0].board(variant, turn)
