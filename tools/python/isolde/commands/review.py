"""Name the move that threw each won game away, and the move that kept it."""

import argparse
from collections.abc import Iterator

from ..engine import Engine, ReviewedMove
from ..errors import one_line
from ..records import Game
from .options import add_games_file, games_of, seconds
from .output import Progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_games_file(parser)
    parser.add_argument("--time", type=seconds, default=2.0, help="seconds for each game (default 2)")
    parser.add_argument(
        "--pgn", action="store_true", help="print the moves as PGN, with the findings as comments"
    )


def finding(move: ReviewedMove) -> str:
    return f"turns a {move.before} into a {move.after}; {move.better} keeps the {move.before}"


def report(number: int, game: Game, moves: list[ReviewedMove]) -> Iterator[str]:
    names = [one_line(game.headers.get(colour, "?")) for colour in ("White", "Black")]
    names = [colour if name == "?" else name for name, colour in zip(names, ("White", "Black"))]
    result = game.result()
    ending = (
        "" if game.board.is_game_over() else ", unfinished" if result == "*" else ", not played to its end"
    )
    yield f"Game {number}: {names[0]} - {names[1]}, {game.board.variant}, {result}{ending}"
    mistakes = [move for move in moves if move.is_mistake]
    for move in mistakes:
        label = game.move_number(move.ply)
        mover = int(label.endswith("..."))
        is_last = move is mistakes[-1] and game.board.is_game_over()
        yield f"  {label} {move.move} by {names[mover]} {finding(move)}.{' This decided the game.' * is_last}"
    unknown = [
        move
        for move in moves
        if move.before != "loss" and move.after != "win" and None in (move.before, move.after)
    ]
    if not mistakes:
        yield "  No move is proven to be a mistake." if unknown else "  No move changed the result."
    if unknown:
        last = f"{game.move_number(unknown[-1].ply)} {unknown[-1].move}"
        yield f"  Not judged in the time: {len(unknown)} of the moves up to {last}."


def run(arguments: argparse.Namespace) -> int:
    games = games_of(arguments, needs_start=True)
    with Engine() as engine, Progress(len(games), "games") as progress:
        for number, game in enumerate(games, 1):
            moves = engine.review(game.board, arguments.time)
            progress.clear()
            if arguments.pgn:
                print(
                    game.pgn({move.ply: finding(move) for move in moves if move.is_mistake}),
                    end="",
                    flush=True,
                )
            else:
                print(*report(number, game, moves), sep="\n", flush=True)
            progress.advance()
    return 0
