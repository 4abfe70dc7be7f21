"""What the tests of several folders share."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import isolde

ROOT = Path(__file__).resolve().parents[2]
# Stand-ins for the courses' referees, with agents for each.
REFEREES = ROOT / "tests/python/referees"


def tictactoe(moves):
    return isolde.Board("tictactoe").after(moves.split())


class InFolder(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_command(self, *words, status=0, text=None):
        command = [sys.executable, "-m", "isolde", *words]
        result = subprocess.run(
            command, cwd=self.folder, input=text, text=True, capture_output=True, timeout=300
        )
        self.assertEqual(result.returncode, status, result.stdout + result.stderr)
        return result.stdout + result.stderr
