import torch
from torch import Tensor, nn
from torch.nn import functional

from ..ragged import gathered_sum
from ..weights import Network


class PieceTable(nn.Module):
    """Frozen subword vectors, as 8-bit integers with one scale a row. Row 0 is padding."""

    codes: Tensor
    scales: Tensor

    def __init__(self, *, rows: int, width: int):
        super().__init__()
        self.register_buffer("codes", torch.zeros(rows, width, dtype=torch.int8))
        self.register_buffer("scales", torch.zeros(rows))

    @classmethod
    def quantize(cls, vectors: Tensor) -> "PieceTable":
        table = cls(rows=vectors.shape[0], width=vectors.shape[1])
        table.scales = vectors.abs().amax(1).clamp(min=1e-9) / 127
        table.codes = (vectors / table.scales[:, None]).round().to(torch.int8)
        return table

    def forward(self, pieces: Tensor) -> Tensor:
        """(words, most pieces) -> (words, width): the sum of each word's pieces."""
        present = pieces > 0
        ids, sizes = pieces[present], present.sum(1)
        return functional.embedding_bag(
            torch.arange(len(ids), device=ids.device),
            self.codes.index_select(0, ids).float(),
            sizes.cumsum(0) - sizes,
            mode="sum",
            per_sample_weights=self.scales[ids],
        )


def with_shapes(types: Tensor, words: Tensor, embed: nn.Embedding, shapes: Tensor) -> Tensor:
    """`types[words] + embed(shapes)`, without making either term."""
    pairs = torch.stack([words + embed.num_embeddings, shapes], 1)
    return functional.embedding_bag(pairs, torch.cat([embed.weight, types]), mode="sum")


class Subwords(Network):
    """What each subword means. A text's vector is the sum of its subwords', at unit length."""

    def __init__(self, *, rows: int, width: int):
        super().__init__(rows=rows, width=width)
        self.table = PieceTable(rows=rows, width=width)

    def forward(self, pieces: Tensor, words: Tensor, lengths: Tensor) -> Tensor:
        """-> (texts, width)"""
        return functional.normalize(gathered_sum(self.table(pieces), words, lengths))
