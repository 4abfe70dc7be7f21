"""Games with their tags. libisolde reads and writes the PGN, so that every tool takes the same files."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass, field

from . import library
from .board import RESULTS, Board
from .errors import one_line
from .library import Record, Tag, Token, call, to_c

MAX_TAG_BYTES = 500
MOVE, COMMENT, OPEN, CLOSE = b"mc()"
# The tags that PGN requires, besides Result.
ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?"}
# The tags that follow from the board and the result.
DERIVED_TAGS = ("result", "variant", "setup", "fen")


@dataclass
class Game:
    """A board with its moves, and PGN's tags."""

    board: Board
    headers: dict[str, str] = field(default_factory=dict)
    comments: dict[int, str] = field(default_factory=dict, compare=False)
    """Those that a PGN file had on the main line, by the ply that they follow."""

    def result(self) -> str:
        """That of the rules, or else of the Result tag, as after a forfeit."""
        return self.board.result() if self.board.is_game_over() else self.headers.get("Result", "*")

    def move_number(self, ply: int) -> str:
        """Such as "3." or "3...", for a ply that counts from 1."""
        start = self.board.root().diagram()
        whole, is_second = divmod(ply - 1 + start.side, 2)
        return f"{start.move_number + whole}{'...' if is_second else '.'}"

    def pgn(self, comments: dict[int, str] | None = None) -> str:
        """Ends with a blank line. The comments are by ply, from 1."""
        if self.result() not in RESULTS:
            raise ValueError(f"the Result tag is {self.result()!r:.40}, and none of {', '.join(RESULTS)}")
        tags = [Tag(to_c(name), tag_value(value)) for name, value in (ROSTER | self.headers).items()]
        tokens = []
        for ply, move in enumerate(self.board.move_stack, 1):
            tokens.append(Token(MOVE, to_c(move)))
            if comment := (comments or {}).get(ply):
                tokens.append(Token(COMMENT, to_c(one_line(comment))))
        record = Record(ctypes.sizeof(Record), self.board.handle, result=RESULTS.index(self.result()))
        record.tags, record.tag_count = (Tag * len(tags))(*tags), len(tags)
        record.tokens, record.token_count = (Token * len(tokens))(*tokens), len(tokens)
        write, length = library.load().isolde_pgn_write, ctypes.c_size_t()
        call(write, record, None, 0, length)
        text = ctypes.create_string_buffer(length.value + 1)
        call(write, record, text, len(text), length)
        return text.value.decode()


def tag_value(text: str) -> bytes:
    """Cut to a length that PGN takes, between two characters."""
    return one_line(text).encode()[:MAX_TAG_BYTES].decode(errors="ignore").encode()


def game_of(record: Record) -> Game:
    tags = {tag.name.decode(): tag.value.decode(errors="replace") for tag in record.tags[: record.tag_count]}
    headers = {name: value for name, value in tags.items() if name.lower() not in DERIVED_TAGS}
    game = Game(Board.from_handle(record.position), headers | {"Result": RESULTS[record.result]})
    ply = depth = 0
    for token in record.tokens[: record.token_count]:
        depth += (token.kind == OPEN) - (token.kind == CLOSE)
        ply += token.kind == MOVE and not depth
        if token.kind == COMMENT and not depth:
            game.comments[ply] = f"{game.comments.get(ply, '')} {token.text.decode(errors='replace')}".strip()
    return game


def read_pgn(text: str, variant: str | None = None) -> list[Game]:
    """`variant` is for games with no Variant tag. A damaged game raises ValueError."""
    c, data = library.load(), text.encode()
    games: list[Game] = []
    reader, record = ctypes.c_void_p(), ctypes.POINTER(Record)()
    call(c.isolde_pgn_open, data, len(data), to_c(variant) if variant else None, reader)
    try:
        while True:
            call(c.isolde_pgn_read, reader, record)
            if not record:
                return games
            games.append(game_of(record.contents))
    finally:
        c.isolde_pgn_close(reader)
