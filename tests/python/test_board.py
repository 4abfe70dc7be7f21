"""Board and Game."""

import copy
import pickle
import random
import unittest
from xml.etree import ElementTree

import isolde
from isolde.board import random_game
from support import tictactoe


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

    def test_pgn_keeps_tags_the_start_and_the_main_lines_comments(self):
        text = '[White "Zo\\"é"]\n[Variant "tictactoe"]\n[FEN "3/3/P2 b - - 0 4"]\n'
        [game] = isolde.parse_games(text + "4... b2 {one} (4... c3 {aside}) 5. c1 {two} 0-1")
        self.assertEqual((game.comments, game.move_number(2)), ({1: "one", 2: "two"}, "5."))
        [again] = isolde.parse_games(game.pgn())
        self.assertEqual((again.headers["White"], again.result()), ('Zo"é', "0-1"))
        self.assertEqual(
            (again.board.root().fen(), again.board.move_stack), ("3/3/P2 b - - 0 4", ["b2", "c1"])
        )
