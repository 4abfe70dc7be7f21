"""Write what a course prints as FEN or PGN."""

import argparse

from .options import add_games_file, games_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_games_file(parser)
    parser.add_argument("--to", choices=("fen", "pgn"), help="by default PGN for games, and FEN for boards")


def run(arguments: argparse.Namespace) -> int:
    games = games_of(arguments)
    has_games = any(game.board.move_stack or "Termination" in game.headers for game in games)
    as_pgn = arguments.to == "pgn" or (not arguments.to and has_games)
    for game in games:
        print(game.pgn() if as_pgn else game.board.fen() + "\n", end="")
    return 0
