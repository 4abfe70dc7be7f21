"""A stand-in for the skid board, with only what players call."""

import copy


def between(start, end):
    """The squares that a queen crosses, or None where she cannot go."""
    down, right = end[0] - start[0], end[1] - start[1]
    steps = max(abs(down), abs(right))
    if down and right and abs(down) != abs(right):
        return None
    return [(start[0] + down * n // steps, start[1] + right * n // steps) for n in range(1, steps)]


class Board:
    BLANK, BLOCKED = " ", "X"
    PIECES = ("Q1", "Q2")

    def __init__(self, first, second, width=7, height=7):
        self.width, self.height, self.players = width, height, (first, second)
        self.set_state([[self.BLANK] * width] * height)

    def set_state(self, rows, p1_turn=True):
        places = {mark: (r, c) for r, row in enumerate(rows) for c, mark in enumerate(row)}
        self.blank = {(r, c) for r, row in enumerate(rows) for c, m in enumerate(row) if m == self.BLANK}
        self.places = [places.get(queen, (-1, -1)) for queen in self.PIECES]
        self.closed = set()
        self.turn = 0 if p1_turn else 1

    def get_state(self):
        marks = dict.fromkeys(self.blank, self.BLANK) | dict.fromkeys(self.closed, "O")
        return [[marks.get((r, c), self.BLOCKED) for c in range(self.width)] for r in range(self.height)]

    def get_active_position(self):
        return self.places[self.turn]

    def get_inactive_position(self):
        return self.places[1 - self.turn]

    def get_first_moves(self):
        return sorted(self.blank - self.closed)

    def get_active_moves(self):
        at = self.places[self.turn]
        paths = {to: [] if at == (-1, -1) else between(at, to) for to in self.get_first_moves()}
        return [to for to, path in paths.items() if path is not None and paths.keys() >= set(path)]

    def blocks(self, path, to):
        return {*path[:1], *path[-1:]}

    def closes(self, path, to):
        return set()

    def __apply_move__(self, move):
        at = self.places[self.turn]
        path = [] if at == (-1, -1) else between(at, move) or []
        self.blank -= {move, *self.blocks(path, move)}
        self.closed = self.closes(path, move) & self.blank
        self.places[self.turn] = move
        self.turn = 1 - self.turn

    def copy(self):
        return copy.deepcopy(self, {id(self.players): self.players})

    def get_active_player(self):
        return self.players[self.turn]

    def get_inactive_moves(self):
        passed = self.copy()
        passed.turn = 1 - self.turn
        return passed.get_active_moves()
