"""Board and Engine."""

import copy
import os
import pickle
import random
import signal
import subprocess
import sys
import threading
import unittest
from pathlib import Path
from xml.etree import ElementTree

import isolde
from isolde.board import random_game


def tictactoe(moves):
    return isolde.Board("tictactoe").after(moves.split())


class Boards(unittest.TestCase):
    def test_push_pop_and_copy(self):
        board = isolde.Board("knight7x7")
        for move in ("d4", "N@a1", "e6"):
            board.push(move)
        self.assertEqual((board.move_stack, board.turn), (["d4", "a1", "d4e6"], isolde.BLACK))
        self.assertEqual((board.legal_moves, board.result()), (["a1c2", "a1b3"], "*"))
        self.assertEqual(board.fen(), "7/4N2/7/3*3/7/7/n6 b - - 0 2")
        for other in (
            board.copy(),
            copy.copy(board),
            copy.deepcopy(board),
            pickle.loads(pickle.dumps(board)),
        ):
            self.assertEqual(other, board)
            self.assertEqual([other.pop() for _ in range(3)], ["d4e6", "a1", "d4"])
            self.assertRaises(IndexError, other.pop)
        self.assertEqual(board.peek(), "d4e6")

    def test_bad_input_raises_value_error_and_changes_nothing(self):
        board = tictactoe("a1")
        for move in ("a1", "z9", "", "b1 b2", "b1\0", "é", 5, None):
            self.assertRaises(ValueError, board.push, move)
        self.assertRaisesRegex(ValueError, "ranks", board.set_fen, "3/3 w")
        self.assertRaisesRegex(ValueError, "queen", isolde.Board, "chess")
        self.assertEqual((board.move_stack, board.root()), (["a1"], tictactoe("")))

    def test_results(self):
        games = {"a1 a2 b1 b2 c1": "1-0", "a1 a2 b1 b2 c3 c2": "0-1", "b2 a1 a2 c2 b1 b3 a3 c1 c3": "1/2-1/2"}
        for moves, result in games.items():
            board = tictactoe(moves)
            self.assertEqual((board.result(), board.is_game_over(), board.legal_moves), (result, True, []))

    def test_every_variant_plays_draws_and_survives_pgn(self):
        games = [isolde.Game(random_game(isolde.Board(name), random.Random(1))) for name in isolde.variants()]
        read = isolde.parse_games("".join(game.pgn({1: "a } b"}) for game in games))
        self.assertEqual([game.board for game in read], [game.board for game in games])
        for board in (game.board for game in games):
            pieces = sum(map(str.isalpha, "".join(str(board).splitlines()[:-1])))
            self.assertEqual(len(ElementTree.fromstring(board._repr_svg_()).findall("{*}circle")), pieces)
        self.assertEqual(len(isolde.Board("isola9x9").legal_moves), 395)


class Engines(unittest.TestCase):
    def setUp(self):
        self.engine = self.enterContext(isolde.Engine())

    def test_play_and_solve(self):
        self.assertEqual(self.engine.play(tictactoe("a1 a2 b1 b2"), time=10), "c1")
        cases = {"": "draw", "a1 a2": "win", "a1 a2 b1": "loss", "a1 a2 b1 b2 c1": "loss"}
        self.assertEqual({moves: self.engine.solve(tictactoe(moves)) for moves in cases}, cases)
        self.assertIsNone(self.engine.solve(isolde.Board("queen8x8"), time=0.01))
        self.assertRaisesRegex(ValueError, "over", self.engine.play, tictactoe("a1 a2 b1 b2 c1"))
        self.assertRaisesRegex(ValueError, "seconds", self.engine.play, tictactoe(""), time=-1)

    def test_the_book_answers_every_call(self):
        board = isolde.Board("queen7x7")
        self.assertEqual(self.engine.solve(board), "win")
        best = self.engine.analyse(board, depth=2)[0]
        self.assertEqual((best.move, best.result), ("d4", "win"))
        judged = self.engine.review(board.after(["d4", "b1"]), time=0.1)
        self.assertEqual([(move.before, move.after) for move in judged], [("win", "win"), ("loss", "loss")])

    def test_analyse_gives_every_move_a_line(self):
        board = isolde.Board("knight7x7").after(["d4", "c2"])
        lines = self.engine.analyse(board, depth=4)
        self.assertCountEqual([line.move for line in lines], board.legal_moves)
        self.assertEqual([line.score for line in lines], sorted((line.score for line in lines), reverse=True))
        self.assertEqual(board.after(lines[0].pv).move_stack[2], lines[0].move)
        results = {line.move: line.result for line in self.engine.solve_moves(tictactoe("a1"))}
        self.assertEqual((results.pop("b2"), set(results.values())), ("draw", {"loss"}))

    def test_a_textbook_agents_zero_proves_nothing(self):
        self.engine.configure({"Heuristic": "naive"})
        self.assertEqual({line.result for line in self.engine.analyse(tictactoe(""), depth=2)}, {None})

    def test_review_names_the_mistake_and_the_better_move(self):
        moves = self.engine.review(tictactoe("a1 a2 b1"))
        self.assertEqual(len(moves), 3)
        self.assertEqual(
            [m for m in moves if m.is_mistake], [isolde.ReviewedMove(2, "a2", "draw", "loss", "b2")]
        )

    def test_bad_options_are_named(self):
        self.assertRaisesRegex(isolde.IsoldeError, "bold", self.engine.configure, {"bold": 1})
        self.assertRaisesRegex(ValueError, "line end", self.engine.configure, {"Seed": "1\nquit"})
        self.assertEqual(self.engine.solve(tictactoe("")), "draw")

    def test_it_works_again_after_an_interruption(self):
        self.engine.configure({"Notation": "fairy"})
        self.addCleanup(
            signal.signal, signal.SIGUSR1, signal.signal(signal.SIGUSR1, signal.default_int_handler)
        )
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGUSR1)).start()
            self.engine.solve(isolde.Board("queen9x9"))
        self.assertEqual(self.engine.play(tictactoe("a1 a2 b1 b2")), "P@c1")

    def test_it_needs_no_fork_alarm_or_select(self):
        program = """import os, select, signal, subprocess
del os.fork, select.select, signal.alarm
import isolde
print(isolde.Engine().solve(isolde.Board("queen3x3")))"""
        self.assertIn(
            subprocess.check_output([sys.executable, "-B", "-c", program], text=True), ("win\n", "loss\n")
        )


class Manual(unittest.TestCase):
    def test_the_first_example_runs(self):
        page = (Path(__file__).parent / "../../tools/python/README.md").read_text()
        example = page.split("```python\n")[1].split("```")[0]
        output = subprocess.check_output([sys.executable, "-B", "-c", example], text=True)
        self.assertRegex(output, r"^(win|loss)\ne6")
