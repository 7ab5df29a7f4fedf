"""The training loop that the bundle's models share."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from ...devices import has_bfloat16
from ...nn.table import PieceTable


def fit(
    module: nn.Module,
    loss_of_step: Callable[[], Tensor],
    *,
    steps: int,
    rate: float,
    decay: float = 0.01,
    bfloat16: bool = True,
) -> None:
    """AdamW, with a short warm-up and then a linear decay of the rate."""
    trainable = [parameter for parameter in module.parameters() if parameter.requires_grad]
    optimizer = torch.optim.AdamW(trainable, lr=rate, weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.05 * steps), (steps - step) / (0.95 * steps))
    )
    bfloat16 = bfloat16 and has_bfloat16(torch.device("cpu"))
    module.train()
    recent = 0.0
    for step in (progress := trange(steps, desc=type(module).__name__, mininterval=20, delay=20)):
        with torch.autocast("cpu", enabled=bfloat16):
            loss = loss_of_step()
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        schedule.step()
        recent += (loss.item() - recent) / min(step + 1, 50)
        progress.set_postfix(loss=recent, refresh=False)
    module.eval()


class LearnedTable(nn.Module):
    """Stands in for a `PieceTable` while it is learned.

    A piece is a learned map of its pretrained vector, which carries over to pieces that training
    never shows, plus a correction of its own.
    """

    def __init__(self, pretrained: Tensor, *, width: int, dropout: float = 0.0):
        super().__init__()
        self.pretrained = pretrained / pretrained.std()
        self.map = nn.Sequential(
            nn.Linear(pretrained.shape[1], 256), nn.GELU(), nn.Linear(256, width)
        )
        self.corrections = nn.Parameter(torch.zeros(len(pretrained), width))
        self.dropout = nn.Dropout(dropout)

    def forward(self, pieces: Tensor) -> Tensor:
        ids, places = pieces.unique(return_inverse=True)
        kept = functional.dropout1d(self.corrections[ids], 0.3, self.training)
        rows = (self.map(self.pretrained[ids]) + kept) * (ids > 0)[:, None]
        return self.dropout(functional.embedding_bag(places, rows.float(), mode="sum"))

    @torch.no_grad()
    def frozen(self) -> PieceTable:
        return PieceTable.quantize(self.map(self.pretrained) + self.corrections)


def as_tensors(arrays: dict[str, np.ndarray]) -> dict[str, Tensor]:
    return {name: torch.from_numpy(array) for name, array in arrays.items()}


def ranges(starts: np.ndarray, lengths: Sequence[int] | np.ndarray) -> np.ndarray:
    """`arange(start, start + length)` for each pair, joined."""
    ends = np.cumsum(lengths)
    return np.arange(ends[-1]) + np.repeat(starts - ends + lengths, lengths)
