"""A submission that is right. The tests make faulty ones by replacing its text."""

import math


def custom_score(game, player):
    if not game.get_legal_moves():
        return -math.inf if game.active_player is player else math.inf
    return len(game.get_legal_moves(player)) - len(game.get_legal_moves(game.get_opponent(player)))


def reversed_score(game, player):
    return -custom_score(game, player)


class MinimaxPlayer:
    prunes = False

    def __init__(self, search_depth=2, score_fn=custom_score):
        self.search_depth, self.score = search_depth, score_fn

    def negamax(self, game, depth, alpha, beta):
        if depth == 0 or not game.get_legal_moves():
            return self.score(game, game.active_player), None
        best, choice = -math.inf, game.get_legal_moves()[-1]
        for move in reversed(game.get_legal_moves()):
            value = -self.negamax(game.forecast_move(move), depth - 1, -beta, -max(alpha, best))[0]
            if value > best:
                best, choice = value, move
            if self.prunes and best >= beta:
                break
        return best, choice

    def minimax(self, game, depth):
        return self.negamax(game, depth, -math.inf, math.inf)[1]

    def get_move(self, game, time_left):
        return self.minimax(game, self.search_depth)


class AlphaBetaPlayer(MinimaxPlayer):
    prunes = True

    def __init__(self, *arguments, **named):
        super().__init__(*arguments, **named)

    def alphabeta(self, game, depth):
        return self.minimax(game, depth)
