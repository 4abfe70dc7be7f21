"""Reading what the courses print."""

import contextlib
import time
import unittest

import isolde
from support import InFolder

AIND = "     0   1   2\n\r0  | 1 |   |   | \n\r1  |   |   | 2 | \n\r2  |   | - |   | \n\r"
CS6601 = "  |0 |1 |2 |\n\r0 |><|- |Q1|\n\r1 |  |o |  |\n\r2 |  |Q2|  |\n\r"
RULE = "+ - " * 11 + "+\n"
BLANK = sum(1 << (file + 13 * rank) for rank in range(9) for file in range(11))


def state(taken, plies, places):
    return f"Isolation(board={BLANK - sum(1 << cell for cell in taken)}, ply_count={plies}, locs={places})"


def log_entry(status, end, history, winner, loser):
    agents = [f"Agent(agent_class=<class 'players.Player'>, name={name!r})" for name in (winner, loser)]
    lines = [f"Status: Status.{status}", f"Final State: {end}", f"History: {history}"]
    return "INFO:isolation:" + "\n".join([*lines, f"Winner: {agents[0]}", f"Loser: {agents[1]}\n\n"])


class Pictures(unittest.TestCase):
    def check(self, text, expected, *arguments):
        indented = "".join(f"    {line.strip(chr(13))}\n" for line in text.split("\n"))
        for form in (text, text.replace("\n\r", "\r\n"), text.replace("\r", "\n"), f"Mine:\n{indented}Done"):
            board = isolde.read_board(form, *arguments)
            self.assertEqual(f"{board.variant} {board.fen()}".removesuffix(" 0 1"), expected, form)

    def test_aind_with_and_without_numbers(self):
        self.check(AIND, "knight3x3 N2/2n/1*1 b - -")
        self.check(" | 1 |   |   | \n\r |   |   | 2 | \n\r |   |   |   | \n\r", "knight3x3 N2/2n/3 w - -")

    def test_cs6601(self):
        self.check(CS6601, "trail3x3 *1Q/3/1q1 b - a3", "trail3x3")
        self.check(CS6601.replace("- ", "><"), "skid3x3 **Q/3/1q1 b - -", "skid3x3", isolde.BLACK)
        self.check("  |0 |1 |2 |\n\r0 |R1|  |R3|\n\r1 |  |R2|  |\n\r", "tworooks3x2 R1r/1R1 b - -")

    def test_legal_moves_beside_a_board_are_no_history(self):
        [game] = isolde.parse_games(f"{AIND}[(2, 0)]\n")
        self.assertEqual(game.board, isolde.read_board(AIND))

    def test_two_queens_have_no_margin(self):
        text = "11 | -- | 21 | \n\r   | 12 | 22 | \n\r"
        self.assertEqual(isolde.read_board(text).fen(), "Q*q/1Qq b - - 0 1")

    def test_debug_state_is_mirrored(self):
        rows = ["2" + " " * 10, *[" " * 11] * 6, " " * 8 + "1  ", " " * 10 + "X"]
        text = RULE + "".join("".join(f"| {cell} " for cell in row) + "|\n" + RULE for row in rows)
        expected = "udacity11x9 10n/11/11/11/11/11/11/2N8/*10 b - -"
        self.check(text, expected)
        self.check(state([0, 114, 15], 3, (15, 114)), expected)
        self.assertEqual(len(isolde.parse_games(text + "\n" + text)), 2)

    def test_what_a_picture_leaves_open_is_named(self):
        cases = [
            ("give the variant", CS6601),
            ("whose turn", CS6601.replace("- ", "><"), "skid3x3"),
            ("not the size of knight7x7", AIND, "knight7x7"),
            ("closed squares do not fit", CS6601.replace("o ", "- "), "queen3x3"),
            ("unknown mark", AIND.replace("-", "?")),
            ("differ in length", AIND.replace("| 2 |", "|")),
            ("found 2", AIND + AIND),
            ("found 0", "nothing"),
        ]
        for cause, *arguments in cases:
            self.assertRaisesRegex(ValueError, cause, isolde.read_board, *arguments)


class Histories(unittest.TestCase):
    def test_each_courses_spelling(self):
        cases = [
            ("Move history:\n[[4, 6], [2, 5], [3, 4]]", None, "g3 f5 g3e4"),
            ("[[(4, 6), (2, 5)], [(3, 4), (-1, -1)]]", None, "g3 f5 g3e4"),
            ("[[(3, 3, False), (3, 4, False)], [(3.0, 4.0, True), None]]", "sumo7x7", "d4 e4 d4e4"),
            (
                "[[('A - R1', 0, 0), ('R3', 6, 6)], [('R2', 1, 1), ('R4', 5, 5)], [('R2', 0, 1)]]",
                "tworooks7x7",
                "a7 g1 b6 f2 b6b7",
            ),
            ("[0, 114, <Action.WNW: 15>, <Action.ESE: -15>]", None, "a1 k9 a1c2 k9i8"),
        ]
        for text, variant, moves in cases:
            [game] = isolde.parse_games(text, variant)
            self.assertEqual(game.board.move_stack, moves.split())

    def test_a_history_may_start_after_the_placements(self):
        [game] = isolde.parse_games("[[3, 4]]", fen="7/7/5n1/7/6N/7/7 w")
        self.assertEqual(game.board.move_stack, ["g3e4"])

    def test_a_fen_is_never_ignored(self):
        with self.assertRaisesRegex(ValueError, "only to a move history"):
            isolde.parse_games("1. d4 c2", "knight7x7", "7/7/7/7/7/7/*6 w")

    def test_damage_is_named(self):
        cases = {
            "[[4, 6], [2, 5], [4, 5]]": r"move 3, \(4, 5\), in knight7x7",
            "[[4, 6], [2, 5": "cut short",
            "[[4, 6], [2], [3, 4]]": "is not a move",
            "[0, 114, -15]": "leaves the board",
            "[[4, 6]]".encode("utf-16").decode("latin-1"): "UTF-16",
        }
        for text, cause in cases.items():
            self.assertRaisesRegex(ValueError, cause, isolde.parse_games, text)

    def test_a_log_of_games_played_side_by_side(self):
        log = "".join(
            f"INFO:isolation:Initial game state: {start}\nFirst agent: x\nSecond agent: y\n\n"
            for start in (state([], 0, (None, None)), state([0, 114], 2, (0, 114)))
        )
        end = state([0, 114, 15], 3, (15, 114))
        log += log_entry("TIMEOUT", end, "[0, 114, <Action.WNW: 15>]", "Mine", "Greedy")
        log += log_entry("INVALID_MOVE", end, "[<Action.WNW: 15>]", "Greedy", "Mine")
        games = isolde.parse_games(log)
        self.assertEqual(isolde.parse_games(log.replace("\n", "\r")), games)
        self.assertEqual([game.board.move_stack for game in games], [["a1", "k9", "a1c2"], ["a1c2"]])
        self.assertEqual(
            [(g.headers["White"], g.result()) for g in games], [("Mine", "1-0"), ("Greedy", "1-0")]
        )
        self.assertEqual(isolde.parse_games(games[0].pgn())[0].headers["Termination"], "time forfeit")
        self.assertRaisesRegex(ValueError, "game 2 of the log", isolde.parse_games, log[:-90])


def outline(text, *arguments, **named):
    games = isolde.parse_games(text, *arguments, **named)
    return [
        " ".join([*g.board.move_stack, g.result(), g.headers.get("Termination", "")]).strip() for g in games
    ]


def drawn(board):
    """As `print_board` draws it."""
    marks = {".": "  ", "*": "><", "Q": "Q1", "q": "Q2"}
    rows = [f"{r} |" + "".join(marks[cell] + "|" for cell in row) for r, row in enumerate(board.rows())]
    return "\n\r".join(["  |" + "".join(f"{c} |" for c in range(len(rows))), *rows])


def printed_game(squares, form):
    board, text = isolde.Board("skid5x5"), ""
    for row, column in squares:
        name, before = "Ann - Q1" if board.turn else "Bo - Q2", drawn(board)
        board.push(f"{'abcde'[column]}{5 - row}")
        text += form.format(name=name, before=before, row=row, column=column, after=drawn(board))
    return text


class Results(unittest.TestCase):
    def test_a_late_or_illegal_answer_is_no_move_and_loses(self):
        cases = {
            "('Ann - K1', [[(4, 4), (8, 0)]], 'Bo - K2 timed out.')": "e5 1-0 time forfeit",
            "[[(4, 4), (0, 0)], [(2, 3), (1, 2)], [(2, 3)]]": "e5 a9 e5d7 a9c8 0-1 rules infraction",
            "[[(4, 4), None]]\nReason: Bo - K2 made an illegal move. None": "e5 1-0 rules infraction",
            "[[[4, 4], [0, 0]], [[-1, -1]]]": "e5 a9 0-1 rules infraction",
            "(<Player object at 0x7f>, [[4, 4], [0, 0]], 'timeout')": "e5 a9 0-1 time forfeit",
            "Outcome: forfeit\nMove history:\n[[4, 4]]": "e5 1-0 rules infraction",
            "(<Player object at 0x7f>, [], 'timeout')": "0-1 time forfeit",
        }
        for text, expected in cases.items():
            self.assertEqual(outline(text, "knight9x9"), [expected])
            self.assertEqual(outline(f"{text}\n{text}".upper(), "knight9x9"), [expected] * 2)
        [game] = isolde.parse_games(next(iter(cases)), "knight9x9")
        self.assertEqual((game.headers["White"], game.headers["Black"]), ("Ann", "Bo"))

    def test_a_remark_decides_no_game(self):
        self.assertEqual(outline("Ann often timed out.\n[[3, 3], [0, 0]]\n[[2, 2]]"), ["d4 a7 *", "c5 *"])

    def test_a_winning_shove_is_not_drawn(self):
        board, text = isolde.Board("sumo3x3"), ""
        for square, move in (("b2", "(1, 1, False)"), ("c2", "(1, 2, False)")):
            board.push(square)
            text += f"move chosen: {move}\n{drawn(board)}\n"
        text += f"move chosen: (1, 2, True)\n{drawn(board)}\n"
        self.assertEqual(outline(text, "sumo3x3"), ["b2 c2 b2c2 1-0"])

    def test_an_ending_that_does_not_fit_the_moves_is_refused(self):
        cases = {
            "('A', [[(4, 4), (0, 0)]], 'A - K1 has no legal moves left.')": "there is one",
            "('A', [[(4, 4), (0, 0)]], 'B - K2 made an illegal move.')": "but it is legal",
            "('B', [[(4, 4), (0, 0)]], 'A - K1 timed out.')": "who is not to move",
            "(<Player>, [[4, 4], [0, 0]], 'illegal move')": "before its first move",
            "[[(4, 4)], [(0, 0), (2, 3)]]": "the other player's move",
            "[[(4, 4), (0, 0)], [(4, 5), (1, 2)]]": "move 3",
        }
        for text, cause in cases.items():
            self.assertRaisesRegex(ValueError, cause, isolde.parse_games, text, "knight9x9")


class WholeTexts(InFolder):
    SQUARES = ((3, 1), (1, 4), (0, 1), (1, 2))
    GAME = "b2 e4 b2b5 e4c4"
    CHOSEN = "\n {name}  Turn\nmove chosen:  ({row}, {column})\n{after}\n"
    TOLD = "{before}\n\n{name} moves to ({row},{column})\r\n"
    LETTERED = "  1 2 3 4\nA # - X -\nB - - - -\nC - - - -\nD - O - #\n"

    def test_moves_that_are_announced_with_boards_are_one_game(self):
        for form in (self.CHOSEN, self.TOLD):
            text = printed_game(self.SQUARES, form)
            self.assertEqual(outline(text * 2, "skid5x5"), [f"{self.GAME} *"] * 2)
            self.assertRaisesRegex(ValueError, "give the variant", isolde.parse_games, text)
        text = printed_game(self.SQUARES, self.CHOSEN)
        self.assertRaisesRegex(ValueError, "after 3 of the moves", isolde.parse_games, text, "queen5x5")
        result = "('Bo - Q2', [[(3, 1), (1, 4)], [(0, 1), (1, 2)], [(0, 0)]], 'Ann - Q1 timed out.')"
        self.assertEqual(outline(text + result, "skid5x5"), [f"{self.GAME} 0-1 time forfeit"])

    def test_every_history_is_found_wherever_it_stands(self):
        text = "Game 1: [[3, 3], [0, 0]]\nGame 2 [[2, 2]]\nAnn won, [[1, 1]]\n[[4, 4]] [[4, 5]]\n"
        text += '{"games": [[[0, 0], [6, 6], [1, 2]], [[0, 1]]]}'
        self.assertEqual(outline(text), ["d4 a7 *", "c5 *", "b6 *", "e3 *", "f3 *", "a7 g1 a7c6 *", "b7 *"])

    def test_a_board_before_a_history_is_its_start_and_any_other_is_kept(self):
        start = "0 | 1 |   |   |\n1 |   |   |   |\n2 |   |   | 2 |\n"
        games = isolde.parse_games(f"{AIND}{start}[[1, 2], [0, 1]]")
        self.assertEqual([game.board.move_stack for game in games], [[], ["a3c2", "c1b3"]])

    def test_the_output_of_ainds_sample_script(self):
        start = "0 | 1 |   |   |\n1 |   |   |   |\n2 |   |   | 2 |\n"
        end = "0 | - |   |   |\n1 |   |   | 1 |\n2 |   |   | 2 |\n"
        text = f"{start}[(2, 1), (1, 2)]\nWinner: <Greedy>\nOutcome: timeout\n{end}Move history:\n[[1, 2]]\n"
        self.assertEqual(outline(text * 2), ["a3c2 1-0 time forfeit"] * 2)
        self.assertRaisesRegex(ValueError, "other blocks", isolde.parse_games, f"{end}[[1, 2], [2, 2]]")

    def test_rows_that_are_named_by_letters(self):
        self.assertEqual(
            isolde.read_board(self.LETTERED),
            isolde.Board("queen4x4corners").at("*1Q1/4/4/1q1* w"),
        )
        beside = self.LETTERED.replace("X -", "X -    1. A3  D2")
        self.assertEqual(outline(beside * 2), ["a4c4 d1b1 *"])
        variant, text = "queen8x8corners", "1. A5 H4\n2. A7 E7"
        for form in (text, text.lower()):
            self.assertRaisesRegex(ValueError, "both readings", isolde.parse_games, form, variant)
        self.assertEqual(outline(text, variant, squares="rows"), ["a8e8 h1d1 e8g8 d1g4 *"])
        self.assertEqual(outline(f"Computer vs. Opponent\n{text}"), ["a8e8 h1d1 e8g8 d1g4 *"])
        self.assertEqual(outline(text, variant, squares="chess"), ["a8a5 h1h4 a5a7 h4e7 *"])
        self.assertEqual(outline("1. B2 G7", variant), ["a8b7 h1g2 *"])

    def test_nothing_is_skipped_or_taken_for_an_empty_board(self):
        good = "[[3, 3], [0, 0]]\n"
        for text in (
            "(a remark)",
            "Ann won",
            "1-0",
            good + "[[1, 1], [5, x]]",
            good + "(1, 1) (5, 5)",
            good + "1. d4 c2",
            good + "Game 2: d4 c2 e6 1-0",
            good + "3,3 0,0 1,2",
            good + "[[3 3]\n [0 0]]",
            good + "[[3; 3]; [0; 0]]",
            "7/7/7/7/6N/4n2/7 w\n" + good,
            f"Outcome: timeout\n{good}{good}Outcome: forfeit",
            good + "0 | 1 |   | 2",
            good + '[Variant "tictactoe"]\n1. a1 *',
            "[[(3, 3), (0, 0)], [(1, 2), (2, 1)]",
            "[[(3, 3), (0, 0)], [lost], [(1, 2), (2, 1)]]",
            AIND.replace("1  |   |   | 2 | \n\r", ""),
        ):
            with self.subTest(text):
                self.assertRaises(ValueError, isolde.parse_games, text, "knight7x7")
        self.assertRaisesRegex(ValueError, "begins later", isolde.parse_games, "[<Action.WNW: 15>]")

    def test_a_file_must_be_utf8(self):
        for encoding in ("utf-16", "utf-16-le", "latin-1"):
            (self.folder / "game").write_text("Zoé: [[3, 3]]", encoding)
            self.assertRaisesRegex(ValueError, "save it as UTF-8", isolde.read_games, self.folder / "game")
        (self.folder / "game").write_text("Zoé: [[3, 3]]", "utf-8-sig")
        self.assertEqual(isolde.read_games(self.folder / "game")[0].board.move_stack, ["d4"])

    def test_time_grows_in_step_with_the_text(self):
        def seconds(text):
            began = time.process_time()
            with contextlib.suppress(ValueError):
                isolde.parse_games(text)
            return time.process_time() - began

        for unit in (
            "\n",
            " ",
            " \r\n",
            "[",
            "[ ",
            "(1",
            "w",
            "+ - ",
            "'",
            "{",
            "Status: Final State: ",
            "[(1,1),",
        ):
            short, long = (seconds(unit * count + "[[3, 3]]") for count in (1000, 32_000))
            # The square of the length would make it a thousand times as long.
            self.assertLess(long, 200 * max(short, 0.001), repr(unit))
