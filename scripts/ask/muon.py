"""The Muon optimiser, which learns these networks in half the steps that Adam takes.

PyTorch has one, but only in bfloat16: on a CPU without it, that adds half again to each step.
"""

from collections.abc import Sequence
from typing import Any

_MOMENTUM, _DECAY = 0.9, 0.05
_A, _B, _C, _ROUNDS = 3.4445, -4.775, 2.0315, 4
"""Of the Newton-Schulz iteration."""
_ADAM_SIZE = 0.2
"""The typical entry of Adam's update, so that learning rates mean the same for both."""


class Muon:
    """Momentum, with each matrix's update made nearly orthogonal."""

    def __init__(self, matrices: Sequence[Any]) -> None:
        self._trends = [(matrix, matrix.new_zeros(matrix.shape)) for matrix in matrices]

    def step(self, rate: float) -> None:
        for matrix, trend in self._trends:
            trend.lerp_(matrix.grad, 1 - _MOMENTUM)
            update = _orthogonal(matrix.grad.lerp(trend, _MOMENTUM))
            size = _ADAM_SIZE * max(matrix.shape) ** 0.5
            matrix.data.mul_(1 - rate * _DECAY).sub_(update, alpha=rate * size)


def _orthogonal(matrix: Any) -> Any:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    x = matrix / (matrix.norm() + 1e-7)
    for _ in range(_ROUNDS):
        square = x @ x.T
        x = x.addmm(square.addmm(square, square, beta=_B, alpha=_C), x, beta=_A)
    return x
