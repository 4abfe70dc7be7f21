"""A stand-in for AIND's board, with only what players call."""

import copy


class Board:
    def __init__(self, first, second, width=7, height=7):
        self.width, self.height = width, height
        self.active_player, self.inactive_player = first, second
        self.places, self.used = {}, set()

    def get_player_location(self, player):
        return self.places.get(player)

    def get_blank_spaces(self):
        return [(r, c) for r in range(self.height) for c in range(self.width) if (r, c) not in self.used]

    def get_opponent(self, player):
        return self.inactive_player if player is self.active_player else self.active_player

    def copy(self):
        other = copy.copy(self)
        other.places, other.used = dict(self.places), set(self.used)
        return other

    def forecast_move(self, move):
        other = self.copy()
        other.apply_move(move)
        return other

    def get_legal_moves(self, player=None):
        at = self.places.get(player or self.active_player)
        return [(r, c) for r, c in self.get_blank_spaces() if not at or abs((r - at[0]) * (c - at[1])) == 2]

    def apply_move(self, move):
        self.places[self.active_player] = move
        self.used.add(move)
        self.active_player, self.inactive_player = self.inactive_player, self.active_player
