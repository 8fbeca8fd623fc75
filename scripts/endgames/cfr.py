"""Counterfactual regret minimisation (discounted CFR+) over a `Game`.

Histories with one memory share a strategy, so reach and value are matrices over both hands.
"""

import numpy as np

from scripts.endgames.game import Floats, Game, Strategy

TREMBLE = 1e-3
REAL = np.float32


class Solver:
    def __init__(self, game: Game, allowed: Strategy) -> None:
        self.game, self.allowed = game, [a.astype(REAL) for a in allowed]
        self.rounds = 0
        shapes = [(len(s.memories), len(s.codes), len(game.priors[s.player])) for s in game.stages]
        self.regrets = [np.zeros(shape, REAL) for shape in shapes]
        self.sums = [np.zeros(shape, REAL) for shape in shapes]
        self.current = [normalise(r + a) for r, a in zip(self.regrets, self.allowed)]
        sizes = [0, 0]
        self.spans = []
        for s in game.stages:
            self.spans.append(slice(sizes[s.player], sizes[s.player] + len(s.memories)))
            sizes[s.player] += len(s.memories)
        self.sizes = sizes
        self.children = [
            s.children + np.array([self.spans[t].start for t in s.targets], np.intp)
            for s in game.stages
        ]
        self.groups = []
        for c in self.children:
            raises = c[:, 1:] if c.shape[1] > 1 else c
            self.groups.append(None)
        self.scatter = []
        for s, c in zip(game.stages, self.children):
            parts = []
            passes = int(2 in s.codes)
            for cols in (slice(0, passes), slice(passes, c.shape[1])):
                if cols.stop > cols.start:
                    u, inv = np.unique(c[:, cols], axis=0, return_inverse=True)
                    m = (
                        None
                        if len(u) == len(c)
                        else (inv.ravel() == np.arange(len(u))[:, None]).astype(REAL)
                    )
                    parts.append(
                        (
                            slice(cols.start + s.calls, cols.stop + s.calls),
                            c[:, cols] if m is None else u,
                            m,
                        )
                    )
            self.scatter.append(parts)

    def forward(self, strategy, player):
        g = self.game
        H = [len(p) for p in g.priors]
        # all as [node, hand of player, other hand]
        joint = [np.zeros((self.sizes[p], H[p], H[1 - p]), REAL) for p in (0, 1)]
        own = [np.zeros((self.sizes[p], H[player]), REAL) for p in (0, 1)]
        joint[0][0] = 1
        own[0][0] = 1
        for i, s in enumerate(g.stages):
            p = s.player
            R = joint[p][self.spans[i]]
            o = own[p][self.spans[i]]
            sig = strategy[i] + (TREMBLE if p == player else TREMBLE * 1e-2) * self.allowed[i]
            Rt = np.ascontiguousarray(R.transpose(0, 2, 1))
            for cols, kids, m in self.scatter[i]:
                x = sig[:, cols]
                oe = (
                    x * o[:, None]
                    if p == player
                    else np.broadcast_to(o[:, None], (*x.shape[:2], H[player]))
                )
                if m is None:
                    e = x[:, :, None, :] * Rt[:, None]
                else:
                    if len(m) == 1:
                        e = (x.transpose(2, 1, 0).copy() @ R.transpose(1, 0, 2)).transpose(1, 2, 0)[
                            None
                        ]
                    else:
                        e = x[:, :, None, :] * Rt[:, None]
                        e = (m @ e.reshape(len(e), -1)).reshape(len(m), *e.shape[1:])
                    oe = (m @ oe.reshape(len(oe), -1)).reshape(len(m), *oe.shape[1:])
                joint[1 - p][kids] += e
                own[1 - p][kids] += oe
        return joint, own

    def step(self, payoffs, weighted=True):
        self.rounds += 1
        t = self.rounds
        g = self.game
        H = [len(p) for p in g.priors]
        for player in (0, 1):
            joint, own = self.forward(self.current, player)
            U = [np.zeros((self.sizes[p], H[1 - p], H[p]), REAL) for p in (0, 1)]
            for i in reversed(range(len(g.stages))):
                s = g.stages[i]
                p = s.player
                sp = self.spans[i]
                n = len(s.memories)
                G = np.empty((n, len(s.codes), H[p], H[1 - p]), REAL)
                G[:, : s.calls] = payoffs[i]
                G[:, s.calls :] = U[1 - p][self.children[i]]
                sig = self.current[i]
                U[p][sp] = 1 - np.einsum("nah,naho->nho", sig, G).transpose(0, 2, 1)
                if p == player:
                    o = own[p][sp]
                    w = joint[p][sp] * g.priors[1 - p].astype(REAL) / (o[:, :, None] + 1e-30)
                    q = np.einsum("nho,naho->nah", w, G)
                    r = (q - (q * sig).sum(1, keepdims=True)) * self.allowed[i]
                    R = self.regrets[i]
                    R += r
                    R *= np.where(R > 0, REAL(t**1.5 / (t**1.5 + 1)), REAL(0.5))
                    self.sums[i] *= (t / (t + 1)) ** 3
                    self.sums[i] += sig * o[:, None]
                    self.current[i] = normalise(np.maximum(R, 0) + 1e-25 * self.allowed[i])
        return 1 - g.priors[1] @ U[0][0] @ g.priors[0]

    def average(self):
        return [normalise(s + 1e-25 * c) for s, c in zip(self.sums, self.current)]


def normalise(weights: Floats) -> Floats:
    return weights / weights.sum(axis=1, keepdims=True)
