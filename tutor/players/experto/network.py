"""The network. Its one definition runs on NumPy arrays in play and on tensors in training.

The same weights look at each of the six faces; a summary of all six, and of the table, then
informs each face's bids and the three calls.
"""

from collections.abc import Callable, Mapping
from typing import Any


def forward(
    weights: Mapping[str, Any],
    faces: Any,
    table: Any,
    standing: Any,
    relu: Callable[[Any], Any] = lambda values: values.clip(min=0),
) -> tuple[Any, Any]:
    """The outputs by row and face, and those for the calls. Each starts with the moves' logits."""

    def layer(name: str, values: Any) -> Any:
        return weights[name] @ values

    def per_face(name: str, values: Any) -> Any:
        return layer(name, values.reshape(len(values), -1)).reshape(-1, *values.shape[1:])

    def pooled(values: Any) -> Any:
        return sum(values.swapaxes(0, 1))

    setting = relu(layer("setting", table) + weights["setting.bias"])
    each = relu(per_face("each", faces) + layer("each.setting", setting)[:, None])
    summary = relu(
        layer("summary.setting", setting)
        + layer("summary.all", pooled(each) / 6)
        + layer("summary.standing", pooled(each * standing))
    )
    bids = relu(per_face("bids", each) + layer("bids.summary", summary)[:, None])
    calls = relu(layer("calls", summary) + layer("calls.all", pooled(bids) / 6))
    return per_face("bids.out", bids), layer("calls.out", calls)
