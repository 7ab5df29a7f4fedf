"""What aspects and their signs learn from labels, and from a teacher's answers."""

import numpy as np
import torch
from spacy.util import registry
from torch import Tensor

from ..errors import OposumError
from ..models.gold import Gold, Objective
from ..models.network import Tensors
from .gold import TEACHER_ASPECTS, TEACHER_CHANCES
from .targets import Targets, read_targets

# The weights of a yes against a no. A clause counts well under even odds, so a label's is below 1.
# A student's chances are less sure than its teacher's, and would lose recall at 1.
LABEL_WEIGHT, _TEACHER_WEIGHT = 0.7, 1.3
_SHRINK, _SHRINK_WITH_TEACHER = 2e-4, 1e-5  # labels are few, and easily learned by heart
_EPSILON = 1e-5


@registry.misc("spacy_oposum.CorrectionObjective.v1")
def make_correction_objective() -> Objective:
    """Learns aspects and their signs from labels of clauses or reviews, and from a teacher."""
    return correction_objective


def correction_objective(outputs: Tensors, gold: Gold) -> Tensor:
    aspects = gold.cfg["labels"][:-1]
    references = [example.reference for example in gold.examples]
    spans = [example.predicted.spans[gold.spans_key] for example in gold.examples]
    labelled = read_targets(references, spans, aspects)
    answered = _teacher_targets(gold, aspects)
    chances = clause_chances(outputs)
    loss = opinion_loss(chances, labelled, LABEL_WEIGHT)
    loss = loss + opinion_loss(chances, answered, _TEACHER_WEIGHT)
    clauses = int(((labelled.texts >= 0) | (answered.texts >= 0)).sum())
    shrink = _SHRINK_WITH_TEACHER if len(answered.said) else _SHRINK
    return loss / max(clauses, 1) + shrink * outputs["squared_weights"]


def clause_chances(outputs: Tensors) -> Tensor:
    """(clauses, aspects, 3): how likely each clause is to mention, to praise and to complain."""
    logits = outputs["logits"]
    mention = logits[:, :-1] - logits[:, -1:] + outputs["seed_logits"][:, -1:]
    return torch.cat([mention.sigmoid()[..., None], outputs["opinion_chances"]], 2)


def opinion_loss(chances: Tensor, targets: Targets, yes_weight: float) -> Tensor:
    """The summed cross-entropy of the known cells, where P(text) = 1 - prod (1 - P(clause))."""
    said = chances.new_tensor(targets.said)
    texts = torch.from_numpy(targets.texts).to(chances.device)
    logs = (-chances[texts >= 0] * (1 - _EPSILON)).log1p()
    log_no = torch.zeros_like(said).index_add(0, texts[texts >= 0], logs)
    log_yes = (_EPSILON - log_no.expm1()).log()
    yes = said.nan_to_num()
    return -((yes_weight * yes * log_yes + (1 - yes) * log_no) * ~said.isnan()).sum()


def _teacher_targets(gold: Gold, aspects: list[str]) -> Targets:
    for asked in gold.of_reviews(TEACHER_ASPECTS):
        if asked is not None and list(asked) != aspects:
            raise OposumError(
                f"The teacher was asked about {', '.join(asked)}, but the aspects are "
                f"{', '.join(aspects)}. Give `prepare` the same seeds."
            )
    rows = gold.of_clauses(TEACHER_CHANCES)
    known = np.array([row is not None for row in rows])
    said = np.array([row for row in rows if row is not None], "float32")
    return Targets(said.reshape(-1, len(aspects), 3), np.where(known, known.cumsum() - 1, -1))
