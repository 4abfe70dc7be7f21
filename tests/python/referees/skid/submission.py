"""A submission that is right, in the shape of CS 6601."""


class OpenMoveEvalFn:
    def score(self, game, my_player=None):
        lead = len(game.get_active_moves()) - len(game.get_inactive_moves())
        return lead if game.get_active_player() is my_player else -lead


class CustomPlayer:
    def __init__(self, search_depth=2, eval_fn=None):
        self.eval_fn = eval_fn

    def move(self, game, time_left):
        return game.get_active_moves()[0]


def minimax(player, game, time_left, depth, my_turn=True):
    if depth == 0 or not game.get_active_moves():
        return None, player.eval_fn.score(game, player)
    found = []
    for move in game.get_active_moves():
        after = game.copy()
        after.__apply_move__(move)
        found.append((move, minimax(player, after, time_left, depth - 1, not my_turn)[1]))
    return (max if my_turn else min)(found, key=lambda pair: pair[1])


def alphabeta(player, game, time_left, depth, alpha=-99, beta=99, my_turn=True):
    if depth == 0 or not game.get_active_moves():
        return None, player.eval_fn.score(game, player)
    best = game.get_active_moves()[0]
    for move in game.get_active_moves():
        after = game.copy()
        after.__apply_move__(move)
        value = alphabeta(player, after, time_left, depth - 1, alpha, beta, not my_turn)[1]
        if alpha < value if my_turn else value < beta:
            best, alpha, beta = move, value if my_turn else alpha, beta if my_turn else value
        if alpha >= beta:
            break
    return best, alpha if my_turn else beta
