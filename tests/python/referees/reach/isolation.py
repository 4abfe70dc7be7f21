"""A stand-in for a term of CS 6601 whose rule Isolde does not have: a queen slides three squares at most."""

import copy

STEPS = [(r, c) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
REACH = 3


class Board:
    BLANK, BLOCKED, NOT_MOVED = " ", "X", (-1, -1)

    def __init__(self, player_1, player_2, width=7, height=7):
        self.players, self.width, self.height = (player_1, player_2), width, height
        self.set_state([[self.BLANK] * width for _ in range(height)])

    def set_state(self, board_state, p1_turn=True):
        self.rows, self.turn = [list(row) for row in board_state], 0 if p1_turn else 1
        found = {mark: (r, c) for r, row in enumerate(self.rows) for c, mark in enumerate(row)}
        self.places = [found.get(name, self.NOT_MOVED) for name in ("Q1", "Q2")]

    def get_state(self):
        return [list(row) for row in self.rows]

    def copy(self):
        other = copy.copy(self)
        other.rows, other.places = self.get_state(), list(self.places)
        return other

    def get_first_moves(self):
        return [(r, c) for r, row in enumerate(self.rows) for c, mark in enumerate(row) if mark == self.BLANK]

    def moves_of(self, side):
        blank, (row, column), moves = self.get_first_moves(), self.places[side], []
        if self.places[side] == self.NOT_MOVED:
            return blank
        for down, right in STEPS:
            for n in range(1, REACH + 1):
                to = (row + n * down, column + n * right)
                if to not in blank:
                    break
                moves.append(to)
        return moves

    def get_active_player(self):
        return self.players[self.turn]

    def get_inactive_player(self):
        return self.players[1 - self.turn]

    def get_active_position(self):
        return self.places[self.turn]

    def get_inactive_position(self):
        return self.places[1 - self.turn]

    def get_active_moves(self):
        return self.moves_of(self.turn)

    def get_inactive_moves(self):
        return self.moves_of(1 - self.turn)

    def __apply_move__(self, move):
        name, (row, column) = f"Q{self.turn + 1}", self.places[self.turn]
        if row >= 0:
            self.rows[row][column] = self.BLOCKED
        self.rows[move[0]][move[1]], self.places[self.turn], self.turn = name, tuple(move), 1 - self.turn
        return (False, None) if self.get_active_moves() else (True, name)
