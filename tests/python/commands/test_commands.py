"""`review`, `convert`, `export` and `puzzles`, as a user runs them."""

import csv
import functools
import subprocess

import isolde
from isolde.programs import engine_path
from support import InFolder


@functools.cache
def wins(variant, fen):
    """For the side to move, by exhaustive search."""
    board = isolde.Board(variant, fen)
    return any(not wins(variant, board.after([move]).fen()) for move in board.legal_moves)


class Positions(InFolder):
    def test_review(self):
        pgn = '[Variant "tictactoe"]\n[Black "Bo"]\n\n1. a1 a2 2. b1 b2 3. c1 1-0\n'
        output = self.run_command("review", "-", text=pgn)
        self.assertIn(
            "1... a2 by Bo turns a draw into a loss; b2 keeps the draw. This decided the game.", output
        )
        self.assertIn("a2 {turns a draw", self.run_command("review", "-", "--pgn", text=pgn))
        output = self.run_command(
            "review", "-", "--variant", "queen9x9", "--time", ".01", text="[[0, 0], [4, 5]]"
        )
        self.assertIn("Not judged in the time: 2 of the moves", output)
        self.assertIn("holds no game", self.run_command("review", "-", text="", status=2))

    def test_convert(self):
        self.assertIn("1. g3 f5 *", self.run_command("convert", "-", text="[[4, 6], [2, 5]]"))
        fen = self.run_command("convert", "-", "--to", "fen", text="[[4, 6], [2, 5]]")
        self.assertEqual(fen, "7/7/5n1/7/6N/7/7 w - - 0 2\n")

    def test_exported_labels_are_exact(self):
        rows = list(
            csv.DictReader(self.run_command("export", "--variant", "knight4x4", "--count", "60").splitlines())
        )
        self.assertEqual(len({row["fen"] for row in rows}), 60)
        for row in rows:
            board = isolde.Board(row["variant"], row["fen"])
            winning = [move for move in board.legal_moves if not wins("knight4x4", board.after([move]).fen())]
            self.assertCountEqual(row["winning_moves"].split(), winning)
            self.assertEqual(row["result"], "win" if winning else "loss")

    def test_a_puzzle_has_one_winning_move(self):
        self.run_command(
            "puzzles",
            "--variant",
            "queen4x4",
            "--count",
            "2",
            "--difficulty",
            "easy",
            "medium",
            "--out",
            "p.csv",
        )
        rows = list(csv.DictReader((self.folder / "p.csv").read_text().splitlines()))
        self.assertEqual([row["difficulty"] for row in rows], ["easy", "easy", "medium", "medium"])
        for row in rows:
            board = isolde.Board(row["variant"], row["fen"])
            winning = [move for move in board.legal_moves if not wins("queen4x4", board.after([move]).fen())]
            self.assertEqual(winning, [row["answer"]])
        self.assertRegex(
            self.run_command("puzzles", "--count", "1"), r"(?s)## 3. Hard.*## Answers\n\n1. \w+\n2."
        )

    def test_review_asks_where_a_history_of_aind_starts(self):
        history = "[[6, 5], [3, 5], [4, 4]]"
        self.assertIn("--fen", self.run_command("review", "-", text=history, status=2))
        for fen, move in (("7/7/7/7/6N/4n2/7 w", "g3f1"), ("startpos", "f1")):
            output = self.run_command("review", "-", "--pgn", "--time", ".01", "--fen", fen, text=history)
            self.assertIn(f"1. {move} ", output)

    def test_a_converted_history_of_aind_still_has_no_known_start(self):
        pgn = self.run_command("convert", "-", text="[[6, 5], [3, 5], [4, 4]]")
        self.assertIn("--fen", self.run_command("review", "-", text=pgn, status=2))
        self.assertIn(
            "Game 1", self.run_command("review", "-", "--time", ".01", "--fen", "startpos", text=pgn)
        )
        output = self.run_command("review", "-", "--fen", "7/7/7/7/6N/4n2/7 w", text=pgn, status=2)
        self.assertIn("give the history itself", output)

    def test_the_engine_says_where_the_packages_commands_are(self):
        for words in (["grade", "--help"], ["review", "games.pgn"]):
            result = subprocess.run([engine_path(), *words], capture_output=True, text=True)
            self.assertEqual((result.returncode, f"python3 -m isolde {words[0]}" in result.stderr), (1, True))
        self.assertIn(b"review done", subprocess.check_output([engine_path(), "review", "movetime", "1"]))
