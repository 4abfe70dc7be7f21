"""An agent of each course as a UCI engine."""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from courses.test_players import SERVED
from isolde.programs import engine_path, locate
from support import REFEREES, ROOT

SCRIPT = ROOT / "tools/python/isolde.py"


def converse(course, agent, script):
    command = [sys.executable, SCRIPT, REFEREES / course / "agents.py", agent]
    return subprocess.run(command, input=script, text=True, capture_output=True, timeout=60, check=False)


def converse_in_term(term, script):
    with tempfile.TemporaryDirectory() as folder:
        terms = str(REFEREES / "skid/terms.py")
        Path(folder, "isolation.py").write_text(f"import runpy\nBoard = runpy.run_path({terms!r})[{term!r}]")
        shutil.copy(REFEREES / "skid/agents.py", folder)
        return converse(folder, "First", script)


class Agents(unittest.TestCase):
    def check_moves(self, course, cases, agent="First"):
        script = "".join(f"position {position}\ngo movetime 20000\n" for position in cases)
        lines = converse(course, agent, script).stdout.splitlines()
        self.assertEqual(lines, [f"bestmove {move}" for move in cases.values()])

    def test_handshakes(self):
        lines = converse(
            "skid", "First", "uci\r\n\nugi\nucinewgame\nisready\nquit\nuci\n"
        ).stdout.splitlines()
        self.assertEqual([line for line in lines if " " not in line], ["uciok", "ugiok", "readyok"])

    def test_aind_positions(self):
        cases = {
            "startpos": "a7",
            "startpos moves": "a7",
            "fen N6/7/7/7/7/7/7 b": "b7",
            "startpos moves N@d4 N@c6": "e6",
            "startpos moves d4 c6 d4e6,e6d4": "a7",
            "fen 7/2*4/7/3N3/7/7/n6 w - - 0 1": "e6",
            "fen 7/2*4/7/3N3/7/7/n6 b": "b3",
            "fen 7/7/7/3N3/7/7/n6[] b moves a1b3": "c6",
        }
        self.check_moves("aind", cases)

    def test_skid_positions(self):
        cases = {"startpos": "a7", "startpos moves a7 g1 a7a3 g1g2": "e7", "fen q*5/*6/7/7/7/7/Q6 b": "b6"}
        self.check_moves("skid", cases)

    def test_an_agent_plays_its_own_terms_game_and_no_other(self):
        script = "uci\nposition startpos moves a1 g7\ngo\nsetoption name UCI_Variant value skid7x7\ngo\n"
        for term, variant in SERVED.items():
            output = converse_in_term(term, script).stdout
            self.assertIn(f"default {variant} ", output)
            self.assertIn(f"bestmove {'b3' if term == 'Knight' else 'a7'}", output)
            self.assertIn(f"plays {variant}, not skid7x7", output)
        output = converse_in_term("Trail", "position fen 7/7/7/7/7/7/*q1Q3 b - d4\ngo\n").stdout
        self.assertIn("cannot have come from d4", output)

    def test_an_agent_of_an_unknown_game_is_refused(self):
        result = converse_in_term("Wall", "uci\n")
        self.assertEqual((result.returncode, result.stdout), (2, ""))
        self.assertIn("plays none of Isolde's games", result.stderr)

    def test_an_agent_of_the_older_interface(self):
        self.check_moves(
            "aind", {"startpos moves d4 c6": "e6"}, "Says(lambda game, legal, time_left: legal[0])"
        )

    def test_queries_are_answered(self):
        questions = "".join(f"query {word}\n" for word in ("p1turn", "gameover", "result", "moves", "colour"))
        script = f"position startpos moves a1 g7\n{questions}position startpos moves a1 a1\nquery gameover\n"
        lines = [
            line for line in converse("aind", "First", script).stdout.splitlines() if "ERROR" not in line
        ]
        answers = ["true", "false", "none", "a1c2 a1b3", "unknown", "true"]
        self.assertEqual(lines, [f"response {answer}" for answer in answers])

    def test_the_referee_hears_of_late_moves_and_of_limits_that_do_nothing(self):
        agent = "Says(lambda game, _: __import__('time').sleep(0.3) or game.get_legal_moves()[0])"
        command = [
            locate("isolde-match"),
            "-variant",
            "knight7x7",
            "-rounds",
            "1",
            "-json",
            "-",
            "-each",
            "depth=1",
        ]
        command += ["-engine", "name=slow", "st=0.15", "timemargin=60000", f"cmd={sys.executable}"]
        command += [f"arg={word}" for word in (SCRIPT, REFEREES / "aind/agents.py", agent)]
        command += ["-engine", f"cmd={engine_path()}"]
        result = subprocess.run(command, capture_output=True, text=True, check=True)
        self.assertEqual(json.loads(result.stdout)["players"][0]["lost_time"], 2)
        self.assertEqual(result.stderr.count("'depth' cannot reach this agent"), 1)

    def test_udacity_positions(self):
        cases = {
            "startpos moves a1": "b1",
            "startpos moves a1 k9": "c2",
            "startpos moves a1 k9 a1c2": "j7",
            "fen 10n/11/9*1/11/11/11/11/11/N10 b": "i8",
        }
        self.check_moves("udacity", cases)

    def test_udacity_is_cut_off_and_keeps_only_its_context_within_a_game(self):
        script = "go movetime 700\n" * 3 + "ucinewgame\ngo movetime 700\n"
        self.assertEqual(converse("udacity", "Counts", script).stdout.split()[1::2], ["a1", "b1", "c1", "a1"])

    def test_udacity_gets_its_referees_queue(self):
        self.check_moves("udacity", {"startpos": "b1"}, "ReadsTheQueue")

    def test_the_answer_waits_for_stop_or_ponderhit(self):
        script = "go infinite\nisready\nstop\ngo ponder wtime 9000\nisready\nponderhit\nisready\nstop\n"
        lines = converse("aind", "First", script).stdout.splitlines()
        self.assertEqual(lines, ["readyok", "bestmove a7", "readyok", "bestmove a7", "readyok"])

    def test_searchmoves_are_obeyed(self):
        script = "go searchmoves c3 d4 movetime 9000\ngo movetime 9000 searchmoves c3 a7\n"
        lines = converse("aind", "First", script).stdout.splitlines()
        self.assertEqual([line for line in lines if "info" not in line], ["bestmove c3", "bestmove a7"])

    def test_the_agent_is_told_its_time(self):
        agent = "Says(lambda game, time_left: (0, int(time_left() // 10_000)))"
        script = "go\ngo movetime 29000\ngo wtime 300000 btime 1 winc 19000\n"
        self.assertEqual(converse("aind", agent, script).stdout.split()[1::2], ["a7", "c7", "d7"])

    def test_a_failure_costs_one_move_and_is_named(self):
        cases = [
            ("aind", "Says(lambda *_: 1 / 0)", "", "ZeroDivisionError"),
            ("aind", "Says(lambda *_: None)", "", "gave up with None"),
            ("aind", "Says(lambda *_: (-1, -1))", "", "(-1, -1)"),
            ("aind", "First", "setoption name UCI_Variant value queen7x7", "plays knight7x7, not queen7x7"),
            ("aind", "First", "position fen 3/3 w", "has 2 ranks, not 7"),
            ("aind", "First", "position fen *6/7/7/7/7/7/7 w", "missing piece"),
            ("skid", "First", "position startpos moves 4d", "'4d'"),
            ("udacity", "Mute", "", "no action"),
            ("udacity", "Crashes", "", "KeyError: 'book'"),
        ]
        for course, agent, setup, cause in cases:
            lines = converse(course, agent, f"{setup}\ngo\nisready\n").stdout.splitlines()
            self.assertIn(cause, lines[0])
            self.assertEqual(lines[1:], ["bestmove (none)", "readyok"])

    def test_an_unknown_agent_is_named(self):
        result = converse("aind", "Absent", "")
        self.assertEqual(result.returncode, 2)
        self.assertIn("'Absent' is not defined", result.stderr)
