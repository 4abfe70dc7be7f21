"""A stand-in for the state of Udacity's later referee, with only what players call."""

from dataclasses import dataclass

CELLS = [file + 13 * rank for rank in range(9) for file in range(11)]
JUMPS = [x + 13 * y for y in range(-2, 3) for x in range(-2, 3) if abs(x * y) == 2]


@dataclass(frozen=True)
class Isolation:
    board: int = sum(1 << cell for cell in CELLS)
    ply_count: int = 0
    locs: tuple = (None, None)

    def player(self):
        return self.ply_count % 2

    def liberties(self, at):
        return [cell for cell in CELLS if self.board >> cell & 1 and (at is None or cell - at in JUMPS)]

    def actions(self):
        at = self.locs[self.player()]
        return [cell - (at or 0) for cell in self.liberties(at)]

    def result(self, action):
        assert action in self.actions()
        locs = list(self.locs)
        locs[self.player()] = cell = (locs[self.player()] or 0) + action
        return Isolation(self.board & ~(1 << cell), self.ply_count + 1, tuple(locs))

    def terminal_test(self):
        return any(self.liberties(at) in ([], [0]) for at in self.locs)
