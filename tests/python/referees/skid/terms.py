"""Stand-ins for the boards of CS 6601's other terms."""

import copy
import runpy
from pathlib import Path

BASE = runpy.run_path(Path(__file__).parent / "isolation.py")
Board, between = BASE["Board"], BASE["between"]
UNPLACED = (-1, -1)


def around(square, distances):
    """The squares at these squared distances."""
    steps = [(r, c) for r in range(-2, 3) for c in range(-2, 3) if r * r + c * c in distances]
    return {(square[0] + r, square[1] + c) for r, c in steps}


def slides(at, to, blank):
    path = between(tuple(map(int, at)), tuple(map(int, to)))
    return path is not None and blank.issuperset(path)


class Queen(Board):
    def blocks(self, path, to):
        return set()


class Shortskid(Board):
    def blocks(self, path, to):
        return set(path[-1:])


class Impact(Board):
    def blocks(self, path, to):
        return around(to, [1]) if path else set()


class Trail(Queen):
    def closes(self, path, to):
        return set(path)


class Forcefield(Queen):
    def closes(self, path, to):
        return around(to, [1, 2])


class Cross(Queen):
    def __init__(self, *players, **size):
        super().__init__(*players, **size)
        self.blank -= {(3, 3), *around((3, 3), [2])}


class Knight(Queen):
    PIECES = ("K1", "K2")

    def get_active_moves(self):
        at = self.get_active_position()
        return [to for to in self.get_first_moves() if at == UNPLACED or to in around(at, [5])]


class Wall(Board):
    """No term's game."""

    def blocks(self, path, to):
        return set(path) - set(path[-1:])


class Swap(Queen):
    has_swapped = False

    def get_active_moves(self):
        own, other = self.get_active_position(), self.get_inactive_position()
        may_swap = UNPLACED not in (own, other) and not self.has_swapped and slides(own, other, self.blank)
        return [(*to, False) for to in super().get_active_moves()] + [(*other, True)] * may_swap

    def __apply_move__(self, move):
        self.has_swapped = move[2]
        if move[2]:
            self.places.reverse()
            self.turn = 1 - self.turn
        else:
            super().__apply_move__(move[:2])


class Pieces:
    """What the boards share that name their pieces."""

    BLANK, BLOCKED = " ", "X"

    def __init__(self, first, second, width=7, height=7):
        self.width, self.height, self.players, self.turn = width, height, (first, second), 0
        self.blank = {(r, c) for r in range(height) for c in range(width)}
        self.__last_queen_move__ = {name: UNPLACED for names in self.NAMES for name in names}

    def copy(self):
        return copy.deepcopy(self, {id(self.players): self.players})

    def get_first_moves(self):
        return sorted(self.blank)

    def targets(self, name):
        places = self.__last_queen_move__
        if places[name] == UNPLACED:
            return self.get_first_moves()
        if UNPLACED in [places[own] for own in self.NAMES[self.turn]]:
            return []
        return [to for to in self.get_first_moves() if slides(places[name], to, self.blank)]

    def put(self, name, to):
        self.__last_queen_move__[name] = to
        self.blank.discard(to)
        self.turn = 1 - self.turn


class Sumo(Pieces):
    NAMES = (["Q1"], ["Q2"])

    def get_active_players_queen(self):
        return self.NAMES[self.turn][0]

    def get_inactive_players_queen(self):
        return self.NAMES[1 - self.turn][0]

    def shove(self):
        """The square that a shove lands on, and the one beyond."""
        own, other = (self.__last_queen_move__[self.NAMES[side][0]] for side in (self.turn, 1 - self.turn))
        if UNPLACED in (own, other) or not slides(own, other, self.blank):
            return None, None
        return other, tuple(float(b + (b > a) - (b < a)) for a, b in zip(own, other))

    def is_off(self, square):
        return not (0 <= square[0] < self.height and 0 <= square[1] < self.width)

    def get_legal_moves(self):
        other, beyond = self.shove()
        shoves = [(*other, True)] if other and (beyond in self.blank or self.is_off(beyond)) else []
        return [(*to, False) for to in self.targets(self.get_active_players_queen())] + shoves

    def __apply_move__(self, move):
        if move[2]:
            beyond = self.shove()[1]
            if self.is_off(beyond):
                return True, self.get_active_players_queen()
            self.__last_queen_move__[self.get_inactive_players_queen()] = beyond
            self.blank.discard(beyond)
        self.put(self.get_active_players_queen(), (int(move[0]), int(move[1])))
        return False, None


class Twoqueens(Pieces):
    NAMES = ([11, 12], [21, 22])

    def get_queen_name(self, queen):
        return queen

    def get_active_players_queen(self):
        return self.NAMES[self.turn]

    def get_inactive_players_queen(self):
        return self.NAMES[1 - self.turn]

    def get_legal_moves(self):
        return {queen: self.targets(queen) for queen in self.NAMES[self.turn]}

    def set_active_queen(self, queen):
        self.queen = queen

    def __apply_move__(self, move):
        self.put(self.queen, move)


class Tworooks(Pieces):
    def __init__(self, *players, **size):
        self.NAMES = [
            [f"{type(p).__name__} - R{2 * side + n}" for n in (1, 2)] for side, p in enumerate(players)
        ]
        super().__init__(*players, **size)

    def get_active_players_rooks(self):
        return self.NAMES[self.turn]

    def get_active_position(self):
        return [self.__last_queen_move__[rook] for rook in self.NAMES[self.turn]]

    def get_inactive_position(self):
        return [self.__last_queen_move__[rook] for rook in self.NAMES[1 - self.turn]]

    def get_active_moves(self):
        rooks = zip(self.NAMES[self.turn], self.get_active_position())
        return [
            (rook, r, c)
            for rook, at in rooks
            for r, c in self.targets(rook)
            if at == UNPLACED or r == at[0] or c == at[1]
        ]

    def set_state(self, rows, p1_turn=True):
        cells = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
        self.blank = {square for square, mark in cells.items() if mark == self.BLANK}
        squares = {mark: square for square, mark in cells.items()}
        self.__last_queen_move__ = {
            name: squares.get(name[-2:], UNPLACED) for name in self.__last_queen_move__
        }
        self.turn = 0 if p1_turn else 1

    def __apply_move__(self, move):
        self.put(move[0], move[1:])
