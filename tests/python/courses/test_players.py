"""Isolde as a player in stand-ins for the courses' referees."""

import pickle
import random
import runpy
import tempfile
import time
import unittest
from pathlib import Path
from types import SimpleNamespace

import isolde
from isolde.board import random_game
from isolde.courses.course import move_named
from isolde.courses.referees import course_of
from support import REFEREES

AindBoard = runpy.run_path(str(REFEREES / "aind/isolation.py"))["Board"]
SkidBoard = runpy.run_path(str(REFEREES / "skid/isolation.py"))["Board"]
TERMS = runpy.run_path(str(REFEREES / "skid/terms.py"))
Isolation = runpy.run_path(str(REFEREES / "udacity/isolation.py"))["Isolation"]

SERVED = {
    "Queen": "queen7x7",
    "Shortskid": "shortskid7x7",
    "Impact": "impact7x7",
    "Trail": "trail7x7",
    "Forcefield": "forcefield7x7",
    "Knight": "knight7x7",
    "Cross": "cross",
}
OTHER_INTERFACES = {
    "Sumo": "sumo7x7",
    "Swap": "swap7x7",
    "Tworooks": "tworooks7x7",
    "Twoqueens": "twoqueens7x7",
}

# Fixed depth and ample time, so that the moves are the same on any machine.
TEXTBOOK = {"depth": 3, "options": {"Algorithm": "alphabeta", "Heuristic": "walls"}, "limit_ms": 60_000}


def ample():
    return 60_000


def engine_game(variant, height):
    """The squares on which the engine lands against itself as TEXTBOOK."""
    board = isolde.Board(variant)
    with isolde.Engine(options=TEXTBOOK["options"]) as engine:
        while not board.is_game_over():
            board.push(engine.play(board, depth=TEXTBOOK["depth"]))
    return [(height - int(move[-1]), "abcdefghijk".index(move[-2])) for move in board.move_stack]


class Players(unittest.TestCase):
    def test_aind_gets_the_engines_game(self):
        player, board = isolde.AindPlayer(**TEXTBOOK), AindBoard("first", "second", width=7, height=5)
        for expected in engine_game("knight7x5", 5):
            self.assertEqual(player.get_move(board, ample), expected)
            board.apply_move(expected)
        self.assertEqual(player.get_move(board, ample), (-1, -1))

    def test_skid_gets_the_engines_game(self):
        player, board = isolde.SkidPlayer(**TEXTBOOK), SkidBoard("first", "second", width=6, height=7)
        for expected in engine_game("skid6x7", 7):
            self.assertEqual(player.move(board, ample), expected)
            board.__apply_move__(expected)
        self.assertEqual(board.get_active_moves(), [])

    def test_each_term_gets_the_engines_game(self):
        for term, variant in SERVED.items():
            player, board = isolde.SkidPlayer(**TEXTBOOK), TERMS[term]("first", "second")
            for expected in engine_game(variant, 7):
                self.assertEqual(player.move(board, ample), expected, term)
                board.__apply_move__(expected)
            self.assertEqual(board.get_active_moves(), [])

    def test_terms_with_other_interfaces_get_the_engines_game(self):
        for term, variant in OTHER_INTERFACES.items():
            game, board, course = TERMS[term](1, 2), isolde.Board(variant), course_of(TERMS[term])
            arguments = ([], ample) if term in ("Sumo", "Twoqueens") else (ample,)
            with isolde.Engine(options=TEXTBOOK["options"]) as engine:
                while not board.is_game_over():
                    action = isolde.SkidPlayer(**TEXTBOOK).move(game, *arguments)
                    board.push(engine.play(board, depth=3))
                    self.assertEqual(move_named(course.moves(game), action), board.peek(), term)
                    game, _ = course.play(game, action)

    def test_every_position_goes_to_each_terms_board_and_back(self):
        dice = random.Random(1)
        for term, variant in (SERVED | OTHER_INTERFACES).items():
            course = course_of(TERMS[term])
            self.assertEqual(course.start, isolde.Board(variant))
            for _ in range(3):
                board = random_game(course.start, dice)
                while board.move_stack and board.pop():
                    # This stand-in's set_state raises no field, as the real one does.
                    for given in [board] if term == "Forcefield" else [board, board.at(board.fen())]:
                        back = course.to_board(course.to_game(given, "agent"))
                        self.assertCountEqual(back.legal_moves, board.legal_moves, board)

    def test_no_state_passes_from_one_board_to_the_next(self):
        class Remembers(TERMS["Queen"]):
            trail = []  # noqa: RUF012

            def closes(self, path, to):
                self.trail.append(to)
                return set()

        course = course_of(Remembers)
        self.assertEqual(course.start.variant, "queen7x7")
        self.assertEqual((Remembers.trail, course.new_game("ab").trail), ([], []))

    def test_an_unknown_game_is_refused_with_the_nearest(self):
        with self.assertRaisesRegex(isolde.IsoldeError, "Wall plays none of Isolde's games. The nearest is"):
            isolde.SkidPlayer().move(TERMS["Wall"]("first", "second"), ample)

    def test_the_older_interface_and_no_time_limit(self):
        player, board = isolde.AindPlayer(**TEXTBOOK), AindBoard("first", "second")
        self.assertEqual(
            player.get_move(board, board.get_legal_moves(), ample), engine_game("knight7x7", 7)[0]
        )
        player, board = isolde.SkidPlayer(**TEXTBOOK), SkidBoard("first", "second")
        for expected in engine_game("skid7x7", 7)[:4]:
            self.assertEqual(player.move(board, lambda: -0.01), expected)
            board.__apply_move__(expected)

    def test_udacity_gets_the_engines_game(self):
        state, player = Isolation(), pickle.loads(pickle.dumps(isolde.UdacityPlayer(0, **TEXTBOOK)))
        for row, column in engine_game("udacity11x9", 9):
            actions = []
            player.queue = SimpleNamespace(put=actions.append)
            player.get_action(state)
            side, state = state.player(), state.result(actions[-1])
            self.assertEqual(state.locs[side], column + 13 * (8 - row))
        self.assertTrue(state.terminal_test())

    def ask_script(self, script, left_ms):
        with tempfile.TemporaryDirectory() as folder:
            engine = Path(folder, "engine")
            engine.write_text(f"#!/bin/sh\n{script}\n")
            engine.chmod(0o755)
            player = isolde.AindPlayer(engine=str(engine), limit_ms=60_000)
            return player.get_move(AindBoard(1, 2), lambda: left_ms)

    def test_a_late_engine_is_ended_and_its_last_line_played(self):
        began = time.monotonic()
        lines = "echo info depth 1 multipv 1 time 0 pv c2 a1; echo info depth 1 multipv 2 time 0 pv b1"
        self.assertEqual(self.ask_script(f"{lines}; exec sleep 100", 1500), (5, 2))
        with self.assertWarnsRegex(UserWarning, "no move in time"):
            self.assertEqual(self.ask_script("exec sleep 100", 50), (0, 0))
        self.assertLess(time.monotonic() - began, 30)

    def test_mistakes_are_named(self):
        with self.assertRaisesRegex(isolde.IsoldeError, "no engine at 'absent-engine'"):
            isolde.AindPlayer(engine="absent-engine")
        with self.assertRaisesRegex(isolde.IsoldeError, "ended without an answer"):
            self.ask_script("exit 0", 60_000)
        for options in ({"Heuristic": "bold"}, {"bold": 1}):
            with self.assertRaisesRegex(isolde.IsoldeError, "'bold'"):
                isolde.AindPlayer(options=options, limit_ms=60_000).get_move(AindBoard(1, 2), ample)
