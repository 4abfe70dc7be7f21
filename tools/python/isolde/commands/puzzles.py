"""Make positions with exactly one winning move, by difficulty, with their answers."""

from __future__ import annotations

import argparse
import random
import sys
from dataclasses import dataclass

from ..board import Board
from ..engine import Engine, Line
from .output import Progress, csv_text
from .solved import PATIENCE_GAMES, add_sampling, check_out, identity, solved_ending, write_out

# The most of the winner's own moves that the quickest forced win may need. A hard one needs more.
MOST_MOVES = {"easy": 3, "medium": 5}
DIFFICULTIES = (*MOST_MOVES, "hard")
FEWEST_CHOICES = 3
MATE_SEARCH_NODES = 3_000_000
HEADER = ("number", "variant", "difficulty", "fen", "answer")
TITLE = "# Puzzles of "


@dataclass(frozen=True)
class Puzzle:
    board: Board
    difficulty: str
    answer: str


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_sampling(parser, 5, "puzzles of each difficulty")
    parser.add_argument("--difficulty", nargs="+", choices=DIFFICULTIES, default=DIFFICULTIES)
    parser.add_argument(
        "--format", choices=("markdown", "csv"), help="by default Markdown, unless --out is a .csv"
    )


def difficulty_of(judge: Engine, board: Board) -> str | None:
    """By the depth at which plain alpha-beta sees the win. None for a win on the spot, or at a limit."""
    line = judge.analyse(board, depth=1, multipv=1)[0]
    if line.result == "win":
        return None
    for name, moves in MOST_MOVES.items():
        depth = 2 * moves - 1
        line = judge.analyse(board, depth=depth, nodes=MATE_SEARCH_NODES, multipv=1)[0]
        if line.result == "win":
            return name
        if line.depth < depth:
            return None
    return "hard"


def has_one_win(lines: list[Line]) -> bool:
    return len(lines) >= FEWEST_CHOICES and sum(line.result == "win" for line in lines) == 1


def find_puzzles(arguments: argparse.Namespace, wanted: list[str]) -> list[Puzzle]:
    """A game gives one puzzle at most, so that no two are nearly the same."""
    start, dice = Board(arguments.variant), random.Random(arguments.seed)
    missing = dict.fromkeys(wanted, arguments.count)
    puzzles: dict[object, Puzzle] = {}
    idle_games = 0
    textbook = {"Algorithm": "alphabeta_table", "Heuristic": "naive"}
    with (
        Engine() as engine,
        Engine(options=textbook) as judge,
        Progress(sum(missing.values()), "puzzles") as progress,
    ):
        while any(missing.values()) and idle_games < PATIENCE_GAMES:
            idle_games += 1
            progress.advance(0)
            for board, lines in solved_ending(engine, start, dice, arguments.nodes):
                is_candidate = has_one_win(lines) and identity(board) not in puzzles
                if is_candidate and (difficulty := difficulty_of(judge, board)) and missing.get(difficulty):
                    puzzles[identity(board)] = Puzzle(board, difficulty, lines[0].move)
                    missing[difficulty] -= 1
                    idle_games = 0
                    progress.advance()
                    break
    return sorted(puzzles.values(), key=lambda puzzle: DIFFICULTIES.index(puzzle.difficulty))


def markdown(start: Board, puzzles: list[Puzzle]) -> str:
    parts = [
        TITLE + start.variant,
        start.rules,
        "In each position exactly one move wins. A `*` is a blocked square.",
    ]
    for number, puzzle in enumerate(puzzles, 1):
        mover = "The first player (upper case)" if puzzle.board.turn else "The second player (lower case)"
        parts += [f"## {number}. {puzzle.difficulty.title()}", f"{mover} moves. FEN: `{puzzle.board.fen()}`"]
        parts.append(f"```\n{puzzle.board}\n```")
    answers = "".join(f"{number}. {puzzle.answer}\n" for number, puzzle in enumerate(puzzles, 1))
    return "\n\n".join([*parts, "## Answers", answers])


def run(arguments: argparse.Namespace) -> int:
    is_csv = (arguments.format or (arguments.out and arguments.out.suffix.lower()[1:])) == "csv"
    check_out(arguments.out, ",".join(HEADER) if is_csv else TITLE)
    wanted = list(dict.fromkeys(arguments.difficulty))
    puzzles = find_puzzles(arguments, wanted)
    rows = ((n, p.board.variant, p.difficulty, p.board.fen(), p.answer) for n, p in enumerate(puzzles, 1))
    write_out(
        arguments.out, csv_text([HEADER, *rows]) if is_csv else markdown(Board(arguments.variant), puzzles)
    )
    if is_short := len(puzzles) < arguments.count * len(wanted):
        print(
            f"isolde: found only {len(puzzles)} puzzles of {arguments.count * len(wanted)}", file=sys.stderr
        )
    return int(is_short)
