"""Isolde for Python: boards, the engine, game records, and players for the courses' referees."""

import sys

from .import_path import without_working_directory

_callers_path, sys.path = sys.path, without_working_directory()
try:
    from .board import BLACK, WHITE, Board, variants
    from .courses.players import AindPlayer, Player, SkidPlayer, UdacityPlayer
    from .courses.printouts import parse_games, read_board, read_games
    from .engine import Engine, Line, Result, ReviewedMove
    from .errors import IsoldeError
    from .records import Game
finally:
    sys.path = _callers_path

__all__ = [
    "BLACK",
    "WHITE",
    "AindPlayer",
    "Board",
    "Engine",
    "Game",
    "IsoldeError",
    "Line",
    "Player",
    "Result",
    "ReviewedMove",
    "SkidPlayer",
    "UdacityPlayer",
    "parse_games",
    "read_board",
    "read_games",
    "variants",
]
