"""`check`, as a teacher and a student run it."""

from grading.classes import RIGHT, RIGHT_6601, WithClass
from support import REFEREES

GIVING_UP = ("best, choice = -math.inf, game.get_legal_moves()[-1]", "best, choice = -math.inf, (-1, -1)")


class Check(WithClass):
    def check(self, files, *flags, course="aind", status=1):
        """Each student's part of the report."""
        self.hand_in({f"{name}.py": text for name, text in files.items()}, course)
        output = self.run_command(
            "check", "class", "--positions", "15", "--depth", "3", *flags, status=status
        )
        starts = sorted((output.index(f"{name}: "), name) for name in files)
        return {name: output[start:end] for (start, name), (end, _) in zip(starts, [*starts[1:], (None, "")])}

    def test_a_right_search_passes_in_any_order_of_moves(self):
        self.hand_in({"a.py": "from helper import *", "helper.py": RIGHT})
        output = self.run_command("check", "class/a.py", "--positions", "15")
        self.assertEqual(output.count("agrees with the oracle in 60 searches"), 2)

    def test_planted_faults_are_found(self):
        faults = {
            "named": ("def alphabeta", "def alpha_beta", "alphabeta is not in AlphaBetaPlayer"),
            "deaf": ("self.score(game", "custom_score(game", "never calls the scoring function"),
            "whole": ("    prunes = True", "    prunes = False", "alphabeta prunes nothing"),
            "eager": ("best >= beta", "best >= alpha", "alphabeta chooses a worse move"),
            "divides": ("if value > best", "if value > best / depth / (depth - 2)", "crashes, at depth 2"),
            "broken": ("import math", "def (", "cannot be checked: SyntaxError"),
            "reversed": ("value > best", "value < best or best == -math.inf", "worse move, at depth 1"),
        }
        reports = self.check({name: RIGHT.replace(old, new) for name, (old, new, _) in faults.items()})
        for name, (*_, finding) in faults.items():
            self.assertIn(finding, reports[name])

    def test_giving_up_is_found_whatever_the_seed(self):
        for seed in "123":
            flags = ("--positions", "1", "--depth", "2", "--seed", seed)
            report = self.check({"ann": RIGHT.replace(*GIVING_UP)}, *flags)["ann"]
            self.assertIn("minimax gives up with a move left, at depth 2", report)

    def test_a_term_whose_rule_isolde_lacks(self):
        files = {
            "right": RIGHT_6601,
            "shifted": RIGHT_6601.replace("score(game, player)", "score(game, player) + 1"),
            "one_sided": RIGHT_6601.replace("else -lead", "else lead"),
        }
        reports = self.check(files, "--positions", "6", course="reach")
        self.assertEqual(reports["right"].count("agrees with the oracle"), 3)
        self.assertIn("minimax returns a wrong value, at depth 1", reports["shifted"])
        self.assertIn("OpenMoveEvalFn returns a wrong value", reports["one_sided"])

    def test_adversarial_search_cannot_be_checked(self):
        self.assertIn(
            "no interface", self.run_command("check", str(REFEREES / "udacity/agents.py"), status=2)
        )
