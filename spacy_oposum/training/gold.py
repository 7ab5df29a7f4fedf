"""How gold labels are kept on a Doc, so that a default DocBin preserves them.

The clauses are `doc.spans["edus"]`, and the stars `doc.cats["rating"]`. That group's `attrs` hold:

- for each clause: `gold_aspects`, `gold_polarity`, `gold_salience` and `gold_votes`;
- for the review: `product`, `domain`, and `gold_opinions`, {aspect: [praises, complains]};
- from a teacher: `teacher_opinions` in the same form; and for each clause `teacher_polarity`,
  `teacher_request` (a logit) and `teacher_chances`, (`teacher_aspects`, 3). With a codebook,
  `teacher_points` holds what `points.add_points` keeps.
"""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from spacy.language import Language
from spacy.tokens import Doc, Span, SpanGroup
from spacy.training import Example
from spacy.vocab import Vocab

SPANS_KEY = "edus"
GOLD_OPINIONS, TEACHER_OPINIONS = "gold_opinions", "teacher_opinions"
TEACHER_ASPECTS, TEACHER_CHANCES = "teacher_aspects", "teacher_chances"
TEACHER_POINTS = "teacher_points"

_SPACE_BEFORE = re.compile(r" (?=[.,;:!?%)]+(?:\s|$)|''|n't\b|'(?:s|m|d|re|ve|ll)\b)")
_SPACE_AFTER = re.compile(r"(``|[($]) ")


class GoldClause(NamedTuple):
    """A clause and its labels; None where it has no such label."""

    text: str
    aspects: list[str] | None = None
    polarity: float | None = None
    votes: list[int] | None = None  # each annotator's judgment of its salience


def detokenize(text: str) -> str:
    """Treebank-style text as its author typed it. No letter or digit changes."""
    text = _SPACE_AFTER.sub(r"\1", _SPACE_BEFORE.sub("", text))
    return text.replace("``", '"').replace("''", '"')


def set_clauses(doc: Doc, bounds: Sequence[tuple[int, int]], **attrs: Any) -> Doc:
    """Mark the token ranges as the Doc's clauses."""
    spans = [Span(doc, start, end) for start, end in bounds]
    doc.spans[SPANS_KEY] = SpanGroup(doc, name=SPANS_KEY, spans=spans, attrs=attrs)
    return doc


def gold_doc(
    nlp: Language,
    clauses: Sequence[GoldClause],
    *,
    product: str | None = None,
    domain: int = 0,
    rating: float | None = None,
    **attrs: Any,
) -> Doc:
    """A review joined from its clauses. Each is tokenized alone, so its bounds are exact."""
    parts = [nlp.make_doc(" ".join(clause.text.split())) for clause in clauses]
    words = [token.text for part in parts for token in part]
    spaces = [bool(t.whitespace_) or t.i == len(part) - 1 for part in parts for t in part]
    doc = Doc(nlp.vocab, words=words, spaces=[*spaces[:-1], False] if words else [])
    for token, original in zip(doc, (token for part in parts for token in part), strict=True):
        token.norm_ = original.norm_
    if rating is not None:
        doc.cats["rating"] = float(rating)
    return set_clauses(
        doc,
        list(pairwise(accumulate(map(len, parts), initial=0))),
        gold_aspects=[clause.aspects for clause in clauses],
        gold_polarity=[clause.polarity for clause in clauses],
        gold_salience=[sum(c.votes) / len(c.votes) if c.votes else None for c in clauses],
        gold_votes=[clause.votes for clause in clauses],
        product=product,
        domain=domain,
        **attrs,
    )


def labels(doc: Doc) -> dict[str, Any]:
    """The gold attributes of a Doc."""
    return doc.spans[SPANS_KEY].attrs


def is_labelled(doc: Doc) -> bool:
    """Whether a person has given it aspects."""
    gold = labels(doc) if SPANS_KEY in doc.spans else {}
    return GOLD_OPINIONS in gold or any(gold.get("gold_aspects", ()))


def without_gold(reference: Doc, *, keep_clauses: bool = True, vocab: Vocab | None = None) -> Doc:
    """What a system may see: the tokens, and the clause bounds unless those are to be found.

    vocab: That of the pipeline that will read it, where the reference has another.
    """
    columns: Any = reference.to_array(["ORTH", "SPACY", "NORM"])
    if vocab is None:
        vocab = reference.vocab
    else:
        for key in set(columns[:, ::2].ravel().tolist()):
            vocab.strings.add(reference.vocab.strings[key])
    doc = Doc(vocab, words=columns[:, 0].tolist(), spaces=(columns[:, 1] > 0).tolist())
    doc.from_array(["NORM"], columns[:, 2].copy())
    if keep_clauses:
        set_clauses(doc, [(span.start, span.end) for span in reference.spans[SPANS_KEY]])
    return doc


def to_example(reference: Doc, *, keep_clauses: bool = True, vocab: Vocab | None = None) -> Example:
    return Example(without_gold(reference, keep_clauses=keep_clauses, vocab=vocab), reference)
