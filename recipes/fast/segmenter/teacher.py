"""A transformer segmenter, which labels far more text for the small one than the treebanks hold."""

import torch
from torch import Tensor, nn

from spacy_oposum.devices import has_bfloat16
from spacy_oposum.models.encoder.pretrained import quiet_hub
from spacy_oposum.models.fast.bundled import bundled_pieces
from spacy_oposum.models.fast.pieces import SPACED_SHAPES
from spacy_oposum.nn.weights import Network

ENCODER = "sentence-transformers/all-MiniLM-L12-v2"
_WINDOW = 96  # pieces; within the 128 that the encoder was trained on
_MARGIN = 10  # pieces at a window's edges, which serve only as context


@quiet_hub()
def pretrained_vectors() -> Tensor:
    """The encoder's input vector for each bundled piece; its unknown-word vector for emoji."""
    from transformers import AutoModel, AutoTokenizer

    ids = AutoTokenizer.from_pretrained(ENCODER).convert_tokens_to_ids(bundled_pieces().split("\n"))
    return AutoModel.from_pretrained(ENCODER).get_input_embeddings().weight.detach()[ids]


class BoundaryTeacher(Network):
    """Takes and gives what `BoundaryTagger` does. It reads the texts end to end, in windows."""

    vectors: Tensor

    @quiet_hub()
    def __init__(self) -> None:
        from transformers import AutoModel

        super().__init__()
        self.register_buffer("vectors", pretrained_vectors())
        # On a CPU in bfloat16, fused attention and dropout would each cost a third of a step.
        self.encoder = AutoModel.from_pretrained(
            ENCODER,
            attn_implementation="eager",
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        self.encoder.set_input_embeddings(None)
        # The encoder is uncased, so case and spacing are added to a word's first piece.
        self.shapes = nn.Embedding(SPACED_SHAPES + 1, self.vectors.shape[1])
        self.output = nn.Linear(self.vectors.shape[1], 1)
        nn.init.zeros_(self.shapes.weight)

    def forward(
        self, *, pieces: Tensor, words: Tensor, shapes: Tensor, **inputs: Tensor
    ) -> dict[str, Tensor]:
        ids, device = pieces[words], pieces.device
        ids[:, 0].clamp_(min=1)
        marks = torch.full_like(ids, SPACED_SHAPES)
        marks[:, 0] = shapes
        ids, marks = ids[ids > 0], marks[ids > 0]
        starts = torch.arange(0, len(ids), _WINDOW - 2 * _MARGIN, device=device) - _MARGIN
        rows = (starts[:, None] + torch.arange(_WINDOW, device=device)) % len(ids)
        with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
            states = self.encoder(inputs_embeds=self.vectors[ids[rows]] + self.shapes(marks[rows]))
        logits = self.output(states[0][:, _MARGIN:-_MARGIN].float()).flatten()[: len(ids)]
        return {**inputs, "logits": logits[marks < SPACED_SHAPES], "shapes": shapes}
