"""Tools for teachers and students of Isolation."""

# ruff: noqa: E402
from __future__ import annotations

import sys

from .import_path import without_working_directory

# This comes before every import that the package has not made already, and lasts for the whole command.
sys.path[:] = without_working_directory()

import argparse
import io
import os

from .commands import convert, export, puzzles, review
from .errors import IsoldeError
from .grading import agent_engine, check, compare, grade

COMMANDS = {
    "grade": grade,
    "check": check,
    "compare": compare,
    "review": review,
    "puzzles": puzzles,
    "export": export,
    "convert": convert,
    "engine": agent_engine,
}


def main(words: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python3 -m isolde", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module in COMMANDS.items():
        text = module.__doc__ or ""
        module.add_arguments(commands.add_parser(name, help=text.partition("\n")[0], description=text))
    arguments = parser.parse_args(words)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A name may lie outside the locale's letters.
    try:
        status: int = COMMANDS[arguments.command].run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # Python's exit flushes standard output again, and would complain of the pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (IsoldeError, OSError, ValueError) as error:
        print(f"isolde {arguments.command}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return status


if __name__ == "__main__":
    sys.exit(main())
