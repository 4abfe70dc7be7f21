"""The calls of libisolde that boards and records need. `src/isolde.h` describes them."""

import ctypes
import functools
import sys
from ctypes import POINTER, Structure, c_char, c_char_p, c_int, c_size_t, c_void_p
from typing import Any

from .errors import IsoldeError
from .programs import locate

FILE_NAME = "libisolde.1.dylib" if sys.platform == "darwin" else "libisolde.so.1"
NO_MEMORY = 2

ErrorBuffer = c_char * 512
TextBuffer = c_char * 1024


class Variant(Structure):
    """Only the first fields, which is enough for a struct that the library owns."""

    _fields_ = (
        *((name, c_void_p) for name in ("name", "title", "game", "family", "heuristics")),
        ("width", c_int),
        ("height", c_int),
    )


class Diagram(Structure):
    _fields_ = (
        ("cells", c_char * 129),
        ("pocket", c_char * 20),
        *((name, c_int) for name in ("side", "origin", "quiet_plies", "move_number")),
    )


class Tag(Structure):
    _fields_ = (("name", c_char_p), ("value", c_char_p))


class Token(Structure):
    _fields_ = (("kind", c_int), ("text", c_char_p))


class Record(Structure):
    _fields_ = (
        ("size", c_size_t),
        ("position", c_void_p),
        ("tags", POINTER(Tag)),
        ("tokens", POINTER(Token)),
        *((name, c_int) for name in ("tag_count", "token_count", "result")),
    )


SIGNATURES: dict[str, tuple[Any, ...]] = {
    "variant_name": (c_char_p, c_int),
    "position_create": (c_int, c_char_p, c_char_p, POINTER(c_void_p), c_char_p),
    "position_copy": (c_int, c_void_p, POINTER(c_void_p), c_char_p),
    "position_destroy": (None, c_void_p),
    "position_variant": (c_char_p, c_void_p),
    "position_rules": (c_char_p, c_void_p),
    "position_set_fen": (c_int, c_void_p, c_char_p, c_char_p),
    "position_fen": (c_size_t, c_void_p, c_char_p, c_size_t),
    "position_side": (c_int, c_void_p),
    "position_result": (c_int, c_void_p),
    "position_legal_moves": (c_size_t, c_void_p, c_int, c_char_p, c_size_t),
    "position_push": (c_int, c_void_p, c_char_p, c_char_p),
    "position_undo": (c_int, c_void_p, c_char_p),
    "position_plies": (c_int, c_void_p),
    "position_move": (c_size_t, c_void_p, c_int, c_int, c_char_p, c_size_t),
    "position_describe": (POINTER(Variant), c_void_p),
    "position_diagram": (c_int, c_void_p, POINTER(Diagram), c_char_p),
    "position_set_diagram": (c_int, c_void_p, POINTER(Diagram), c_char_p),
    "pgn_open": (c_int, c_char_p, c_size_t, c_char_p, POINTER(c_void_p), c_char_p),
    "pgn_read": (c_int, c_void_p, POINTER(POINTER(Record)), c_char_p),
    "pgn_close": (None, c_void_p),
    "pgn_write": (c_int, POINTER(Record), c_char_p, c_size_t, POINTER(c_size_t), c_char_p),
}


@functools.cache
def load() -> ctypes.CDLL:
    try:
        # PyDLL keeps the interpreter's lock during a call, so threads cannot corrupt a board that they share.
        library = ctypes.PyDLL(locate(FILE_NAME) or FILE_NAME)
        for name, (result, *arguments) in SIGNATURES.items():
            function = getattr(library, f"isolde_{name}")
            function.restype, function.argtypes = result, arguments
    except (OSError, AttributeError) as error:
        raise IsoldeError(f"cannot load libisolde ({error}): run make, or install this package") from None
    return library


def to_c(text: str) -> bytes:
    if not isinstance(text, str) or "\0" in text:
        raise ValueError(f'expected text such as "d4", not {text!r:.80}')
    return text.encode(errors="replace")


def call(function: Any, *arguments: object) -> None:
    """For a function whose last argument takes an error."""
    error = ErrorBuffer()
    if status := function(*arguments, error):
        raise (MemoryError if status == NO_MEMORY else ValueError)(error.value.decode(errors="replace"))


def text_from(function: Any, *arguments: object) -> str:
    """For a function whose last arguments are a buffer and its size."""
    buffer = TextBuffer()
    if (length := function(*arguments, buffer, len(buffer))) >= len(buffer):
        buffer = ctypes.create_string_buffer(length + 1)
        function(*arguments, buffer, len(buffer))
    return buffer.value.decode()
