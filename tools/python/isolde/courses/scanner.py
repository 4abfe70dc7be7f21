"""Finds the histories and the boards in what the courses print.

The text becomes a string with one letter for each token, and regular expressions over those letters find
the histories. Every pattern for a token has a bounded length, so the time is linear in that of the text.
"""

from __future__ import annotations

import re
from array import array
from collections.abc import Iterator

from .histories import ILLEGAL, RULES, TIME, Ending, History, Move, Step, actions_in
from .pictures import PLACEHOLDER, ROW_LETTERS, STATE, Picture, picture_of_state, take_pictures

# In these patterns, "~" stands for a little optional white space.
NUMBER = r"(?:-?\d{1,3}(?:\.0)?|np\.\w{3,7}\(-?\d{1,3}(?:\.0)?\))"
PAIR = rf"""~(?:['"][^'"\n]{{0,200}}['"]~,~)?{NUMBER}~,~{NUMBER}~(?:,~\w{{1,5}}~)?"""
ACTION = r"(?:-?\d{1,3}|<Action\.\w{3}:~-?\d{1,2}>)"
PLAIN_MOVE = r"(?-i:[a-p]\d\d?){1,2}|\d\d?,\d\d?"
TOKENS = {
    "p": f"{PLACEHOLDER}|{STATE.pattern}",  # A picture.
    "a": rf"\[~(?:{ACTION}(?:~,~{ACTION}){{2,200}}|(?:{ACTION}~,~)?(?=<){ACTION})~\]",  # Udacity's actions.
    "l": rf"\[{PAIR}\]",  # A move as a list.
    "m": rf"\({PAIR}\)",  # A move as a tuple.
    "n": r"\bNone\b|\bnull\b|\(\)",
    "c": rf"move chosen:~\({PAIR}\)",
    "d": rf"^\d{{1,3}}\.~(?:\.\.\.~)?\({PAIR}\)",
    "t": rf"(?:R[1-4] )?moves to~\({PAIR}\)",
    "r": r"\b\d{1,3}\.~[A-P]\d\d?\b(?: [A-P]\d\d?\b)?",  # A round of moves such as 1. A5 H4.
    # Any other numbered move, a line of moves with no numbers, and a FEN.
    "u": r"\b\d{1,3}\.{1,3}~(?:[A-Z]@?)?[a-p]\d"
    rf"|(?:^|(?<=: ))(?:{PLAIN_MOVE})(?:,? (?:{PLAIN_MOVE})){{1,200}}(?: 1-0| 0-1| \*)?$"
    r"|(?<![^\s'\"])[\dnq*]{1,16}(?:/[\dnq*]{1,16}){2,15} [wb]\b",
    "N": r" - (?=[QKR][1-4]\b)",  # Between a player's name and its piece.
    "e": r"(?:[QK][12] )?(?:timed out|made an (?:illegal|invalid) move|has no legal moves|was forced off)"
    r"""|(?:^|(?<=['"])|(?<=: )|(?<=\] ))(?:timeout|illegal move|forfeit)(?=['"]|$)""",
    "w": rf"pushed to~\({PAIR}\)",  # Words that say nothing new. Text between the tokens is a "w" too.
    # Damaged data, and pairs with no commas, as NumPy prints them.
    "x": r"[\[(]~-?\d{1,20}(?:\.\d{1,20})?~,|<Action|\(board=|move chosen|moves to~\("
    r"|[\[(]~-?\d{1,3}\.?[ ;]~-?\d{1,3}\.?~[\])]",
    "b": r"[\[\],]",  # These three stand for themselves.
}
TOKEN = re.compile(
    "|".join(f"(?P<{letter}>{pattern})" for letter, pattern in TOKENS.items()).replace("~", r"\s{0,3}"),
    re.IGNORECASE | re.MULTILINE,
)

ROUND = r"\[[mln](?:,[mln])?\]"
FORMS = {
    # CS 6601's history, and AIND's until 2017: a list for each round.
    "rounds": rf"\[{ROUND}(?:,{ROUND})*,?\]",
    # AIND's history. An empty one is known by the reason that follows it.
    "lists": r"\[l(?:,l)*,?\]|\[\](?=,w?e)",
    # A history, or else a board's legal moves.
    "tuples": r"(?<!\[)(?<!\],)\[m(?:,m)*,?\](?!\])",
    "actions": r"a|(?<![\[,])l(?![\],])",
    # The moves that `print_moves` and `game_as_text` announce, each with its picture.
    "chosen": r"c(?:w?p)?",
    "counted": r"d(?:w?p)?",
    "told": r"(?:p[wN]{0,6})?t",
    "lettered": "r",
    "picture": "p",
    "name": "N",
    "ending": "e",
    "damage": "[xlmu]",
}
# A referee returns its reason straight after the history.
FORM = re.compile(
    "(?:"
    + "|".join(f"(?P<{form}>{pattern})" for form, pattern in FORMS.items())
    + r")(?:(?<=\]),[wN]{0,4}e)?"
)
ANNOUNCED = ("chosen", "counted", "told")


def step_in(token: str) -> Move:
    if not (numbers := re.findall(r"(?<![\w.])-?\d+", re.sub(r"""['"].*['"]|^\d+\.""", "", token))):
        return None
    piece = re.search(r"""['"](.*)['"]|^R\d""", token)
    return Step((int(numbers[0]), int(numbers[1])), piece[0] if piece else "")


def ending_in(token: str, form: str) -> Ending | None:
    """None for a remark: the phrases are CS 6601's, and the referees of other histories never use them."""
    words = token.lower()
    if form in ("lists", "actions") and re.match("timed|made|has|was", words):
        return None
    # AIND's later referee says "illegal move" of a player who has none left, and "forfeit" of any other.
    is_by_rules = "no legal" in words or "forced" in words or (words == "illegal move" and form == "lists")
    loser = re.match("[qk]([12])", words)
    return Ending(
        RULES if is_by_rules else TIME if "time" in words else ILLEGAL, int(loser[1]) - 1 if loser else None
    )


def repeats(later: History, earlier: History) -> bool:
    """Whether a game is printed again: as a list after its moves were announced, or with more rounds."""
    is_list = earlier.form in ANNOUNCED and later.form == "rounds"
    is_longer = earlier.form == later.form == "lettered"
    return (is_list or is_longer) and later.moves[: len(earlier.moves)] == earlier.moves


class Scanner:
    """`items` gets the histories and the other boards, in the text's order. Damage raises ValueError."""

    def __init__(self, lines: list[str]) -> None:
        pictures = take_pictures(lines)
        self.pictures = iter(pictures)
        self.has_lettered_board = any(picture.is_lettered for picture in pictures)
        self.text = "\n".join(" ".join(line.split()) for line in lines)
        self.offsets = array("q")
        self.letters = "".join(self.tokenize())
        self.items: list[History | Picture] = []
        self.history: History | None = None
        self.names: dict[str, str] = {}
        self.reason = ""  # One that is printed before its history, as by AIND's sample script.
        self.empty_count = 0  # In the last picture of an announced move.

    def tokenize(self) -> Iterator[str]:
        end = 0
        for token in TOKEN.finditer(self.text):
            if self.text[end : token.start()].strip():
                self.offsets.append(end)
                yield "w"
            self.offsets.append(token.start())
            end = token.end()
            yield token[0] if token.lastgroup == "b" else str(token.lastgroup)

    def line_at(self, offset: int) -> int:
        return self.text.count("\n", 0, offset) + 1

    def token(self, index: int) -> str:
        found = TOKEN.match(self.text, self.offsets[index])
        return found[0] if found else ""

    def tokens(self, found: re.Match[str], letters: str) -> list[str]:
        return [self.token(index) for index in range(*found.span()) if self.letters[index] in letters]

    def scan(self) -> list[History | Picture]:
        # Where the first reason comes before the first history, each one belongs to the history after it.
        first_reason, first_history = (
            self.letters.find("e"),
            re.search(r"[acdt]|\[l|\[\[m|\[\],", self.letters),
        )
        reasons_lead = first_history and 0 <= first_reason < first_history.start()
        for found in FORM.finditer(self.letters):
            form, offset = str(found.lastgroup), self.offsets[found.start()]
            for index in range(*found.span()):
                if self.letters[index] == "N":
                    self.take_name(self.offsets[index])
            pictures = [
                next(self.pictures) if token == PLACEHOLDER else picture_of_state(token)
                for token in self.tokens(found, "p")
            ]
            if form == "damage" or (form == "lettered" and not self.has_lettered_board):
                raise self.damage(offset)
            if form == "picture":
                self.items += pictures
            elif form in ANNOUNCED:
                self.take_announced(form, offset, step_in(self.tokens(found, "cdt")[0]), pictures)
            elif form == "lettered":
                self.take_round(offset, self.token(found.start()))
            elif form not in ("name", "ending"):
                self.take_list(form, offset, found)
            for reason in self.tokens(found, "e"):
                if reasons_lead and form == "ending":
                    self.reason = reason
                elif self.history and not self.history.ending:
                    self.history.ending = ending_in(reason, self.history.form)
            if self.history and form not in ("name", "picture") and not self.reason:
                self.history.names, self.names = self.names | self.history.names, {}
        if self.reason and self.history and ending_in(self.reason, self.history.form):
            raise ValueError(f"it is unclear which game ended in {self.reason!r}: remove remarks on outcomes")
        if self.history and self.letters.count("[") != self.letters.count("]"):
            raise ValueError("a move history is cut short: its brackets do not close")
        return self.without_repeats()

    def damage(self, offset: int) -> ValueError:
        excerpt = self.text[offset : offset + 30].partition("\n")[0]
        cause = "is not a move of a whole history: the text is damaged, cut short, or of an unknown kind"
        return ValueError(f"line {self.line_at(offset)}: {excerpt!r} {cause}")

    def take_name(self, offset: int) -> None:
        """CS 6601 calls a player "Ann - Q1"."""
        name = re.split(r"""['"(:,\n\0]""", self.text[max(0, offset - 80) : offset])[-1].strip()
        is_first = self.text[offset + 3 : offset + 5].upper() in ("Q1", "K1", "R1", "R2")
        self.names["White" if is_first else "Black"] = name or "?"

    def begin(self, form: str, offset: int) -> History:
        self.history = History(form, offset, has_last_answer=form in ("rounds", "counted", "told"))
        self.history.ending, self.reason = ending_in(self.reason, form) if self.reason else None, ""
        self.items.append(self.history)
        return self.history

    def take_list(self, form: str, offset: int, found: re.Match[str]) -> None:
        history = self.begin(form, offset)
        if form == "actions":
            history.moves = actions_in(self.token(found.start()))
            return
        history.moves = list(map(step_in, self.tokens(found, "lmn")))
        if form == "rounds":
            rounds = re.findall(r"[mln](,[mln])?", found[form])
            if not all(rounds[1:-1]):
                raise self.damage(offset)
            # A round of one move before the last is the second player's.
            history.side = int(not rounds[0]) if len(rounds) > 1 else None

    def take_announced(self, form: str, offset: int, move: Move, pictures: list[Picture]) -> None:
        """The empty squares never grow in number within a game, so a picture with more begins the next."""
        history, empty_count = self.history, len(pictures[0].position.empty) if pictures else self.empty_count
        if not history or history.form != form or history.ending or empty_count > self.empty_count:
            history = self.begin(form, offset)
        self.empty_count = empty_count
        history.moves.append(move)
        # After its first, `game_as_text` draws the pictures of some terms without all their blocks.
        if pictures and (form != "told" or len(history.moves) == 1):
            history.pictures[len(history.moves) - (form == "told")] = pictures[0]

    def take_round(self, offset: int, token: str) -> None:
        number, _, squares = token.upper().partition(".")
        history = self.begin("lettered", offset) if int(number) == 1 else self.history
        if not history or history.form != "lettered" or not 0 < 2 * int(number) <= len(history.moves) + 2:
            raise self.damage(offset)
        steps = [Step((ROW_LETTERS.index(name[0]), int(name[1:]) - 1)) for name in squares.split()]
        history.moves[2 * int(number) - 2 :] = steps

    def without_repeats(self) -> list[History | Picture]:
        histories = [item for item in self.items if isinstance(item, History)]
        repeated = set()
        for earlier, later in zip(histories, histories[1:]):
            if repeats(later, earlier):
                repeated.add(id(earlier))
                later.names, later.ending = earlier.names | later.names, later.ending or earlier.ending
                later.pictures = earlier.pictures
        return [item for item in self.items if id(item) not in repeated]
