"""Reads the matches.log of Udacity's Adversarial Search."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterable

from ..board import Board
from ..records import Game
from .histories import ILLEGAL, RULES, TIME, History, actions_in, play_moves
from .pictures import picture_of_state, start_of
from .position import UDACITY, Position

RESULT_FIELDS = ("status", "final state", "history", "winner", "loser")
# After an agent's exception, the log also has the last three and a final state. The result then repeats them.
OTHER_FIELDS = (
    "initial game state",
    "first agent",
    "second agent",
    "error playing game",
    "initial state",
    "action history",
)
FIELD = re.compile(rf"\b({'|'.join(RESULT_FIELDS + OTHER_FIELDS)}):(.*)", re.IGNORECASE)
TERMINATIONS = {"TIMEOUT": TIME, "EXCEPTION": "abandoned", "INVALID_MOVE": ILLEGAL}


def agent_name(agent: str) -> str:
    """From the repr of an Agent."""
    _, found, name = agent.partition(", name=")
    return name.removesuffix(")")[1:-1] if found else agent


def logged_game(fields: dict[str, str], starts: Iterable[Board]) -> Game:
    """Games that run side by side mix their lines, so each start is tried until one leads to the end."""
    end, history = (
        picture_of_state(fields["final state"]).position,
        History("log", 0, actions_in(fields["history"])),
    )
    for start in starts:
        with contextlib.suppress(ValueError):
            if Position.of(board := play_moves(history, start, len(history.moves))) == end:
                break
    else:
        raise ValueError(f"the log's history {fields['history']!r:.60} does not lead to its final state")
    # A game that the rules did not end was forfeited by the side to move.
    first_won = board.result() == "1-0" if board.is_game_over() else not board.turn
    white, black = [agent_name(fields["winner"]), agent_name(fields["loser"])][:: 1 if first_won else -1]
    termination = TERMINATIONS.get(fields["status"].upper().removeprefix("STATUS."), RULES)
    result = "1-0" if first_won else "0-1"
    return Game(board, {"White": white, "Black": black, "Result": result, "Termination": termination})


def take_logged_games(lines: list[str]) -> list[Game]:
    """Blanks the lines of the log, and leaves all others."""
    games: list[Game] = []
    fields: dict[str, str] = {}
    starts = {"": start_of(UDACITY)}  # Those of the latest games come last.
    for index, line in enumerate(lines):
        if not (found := FIELD.search(line)):
            continue
        name, value, lines[index] = found[1].lower(), found[2].strip(), ""
        if name == "initial game state":
            starts[value] = (
                starts.pop(value) if value in starts else picture_of_state(value).board(UDACITY, None)
            )
        elif name == RESULT_FIELDS[len(fields)]:
            fields[name] = value
        elif name in RESULT_FIELDS and (fields or name != "final state"):
            raise ValueError(f"line {index + 1}: game {len(games) + 1} of the log is damaged")
        if len(fields) == len(RESULT_FIELDS):
            games.append(logged_game(fields, reversed(starts.values())))
            fields = {}
    if fields:
        raise ValueError(f"game {len(games) + 1} of the log is cut short")
    return games
