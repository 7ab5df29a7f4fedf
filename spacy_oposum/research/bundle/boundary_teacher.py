"""A transformer segmenter, which labels far more text for the small one than the treebanks hold."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import trange

from ...devices import has_bfloat16
from ...models.lexicon import Lexicon
from ...models.pieces import SPACED_SHAPES
from .fitting import fit
from .vocabulary import pretrained_vectors
from .word_stream import WordStream

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
_WINDOW = 96
_MARGIN = 10  # pieces at a window's edges, which serve only as context
_WINDOWS_A_STEP = 8
_EPOCHS = 5


class BoundaryTeacher(nn.Module):
    def __init__(self, lexicon: Lexicon):
        from transformers import AutoModel

        super().__init__()
        self.vectors = pretrained_vectors(ENCODER, lexicon)
        # On a CPU in bfloat16, fused attention and dropout would each cost a third of a step.
        self.encoder = AutoModel.from_pretrained(
            ENCODER,
            attn_implementation="eager",
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        self.encoder.set_input_embeddings(None)
        # The encoder is uncased, so case and spacing are added to its input.
        self.shapes = nn.Embedding(SPACED_SHAPES + 1, self.vectors.shape[1])
        self.output = nn.Linear(self.vectors.shape[1], 1)
        nn.init.zeros_(self.shapes.weight)

    def forward(self, ids: Tensor, shapes: Tensor) -> Tensor:
        """(windows, pieces) twice -> logits (windows, pieces)"""
        states = self.encoder(inputs_embeds=self.vectors[ids] + self.shapes(shapes))[0]
        return self.output(states)[..., 0].float()

    def learn(self, gold: WordStream) -> None:
        ids, shapes, firsts = _flatten(gold)
        targets = torch.zeros(len(ids)).masked_scatter(firsts, torch.from_numpy(gold.boundaries))

        def loss() -> Tensor:
            rows = torch.randint(len(ids) - _WINDOW, (_WINDOWS_A_STEP, 1)) + torch.arange(_WINDOW)
            scored = firsts[rows]
            scored[:, :3] = False
            logits = self(ids[rows], shapes[rows])
            return functional.binary_cross_entropy_with_logits(
                logits[scored], targets[rows][scored]
            )

        fit(self, loss, steps=_EPOCHS * len(ids) // (_WINDOW * _WINDOWS_A_STEP), rate=1.5e-4)

    @torch.inference_mode()
    def label(self, stream: WordStream) -> np.ndarray:
        """(words,) the probability that a clause starts at each."""
        ids, shapes, firsts = _flatten(stream)
        step = _WINDOW - 2 * _MARGIN
        rows = (torch.arange(-_MARGIN, len(ids), step)[:, None] + torch.arange(_WINDOW)) % len(ids)
        self.eval()
        if has_bfloat16(self.vectors.device):
            self.to(torch.bfloat16)
            self.vectors = self.vectors.bfloat16()
        logits = [
            self(ids[rows[i : i + 12]], shapes[rows[i : i + 12]])[:, _MARGIN:-_MARGIN]
            for i in trange(0, len(rows), 12, desc="Labelling boundaries", mininterval=20)
        ]
        probabilities = torch.cat(logits).flatten()[: len(ids)][firsts].sigmoid().numpy()
        probabilities[stream.starts[stream.lengths > 0]] = 1
        return probabilities


def _flatten(stream: WordStream) -> tuple[Tensor, Tensor, Tensor]:
    """All pieces in a row: their ids, their shapes, and whether each is a word's first."""
    pieces = torch.from_numpy(stream.pieces[stream.words])
    pieces[:, 0].clamp_(min=1)
    shapes = torch.full_like(pieces, SPACED_SHAPES)
    shapes[:, 0] = torch.from_numpy(stream.shapes)
    present = pieces > 0
    return pieces[present], shapes[present], shapes[present] < SPACED_SHAPES
