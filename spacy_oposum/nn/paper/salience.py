"""The paper's salience, which has no weights."""

from torch import Tensor

from ..weights import Network


def aspect_margin(aspect_scores: Tensor) -> Tensor:
    """(clauses, aspects), "general" last -> (clauses,)"""
    return aspect_scores.amax(1) - aspect_scores[:, -1]


class PolarMargin(Network):
    """salience = |polarity| (max_i p_i - p_general) (Angelidis and Lapata 2018, equation 12)."""

    def forward(self, *, polarity: Tensor, aspect_scores: Tensor, **_: Tensor) -> dict[str, Tensor]:
        return {"salience": polarity.abs() * aspect_margin(aspect_scores)}
