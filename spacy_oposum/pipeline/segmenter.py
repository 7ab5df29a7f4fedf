import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..errors import OposumError
from ..models.clauses import Clauses
from ..models.fast.pieces import forced_boundaries
from ..models.gold import Objective
from ..models.network import ClauseModel
from . import groups, invisible, store
from .base import ClausePipe, Prediction
from .rules import clause_starts
from .tokenization import keep_long_runs_whole, remember_more_words, split_joined_words

# A letter, a digit or an emoji.
_CONTENT = re.compile(r"[^\W_]|[\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff]")


@Language.factory(
    "edu_segmenter",
    assigns=["doc.spans"],
    retokenizes=True,
    default_config={
        "spans_key": "edus",
        "threshold": 0.5,
        "model": {"@architectures": "spacy_oposum.FastSegmenter.v1"},
        "objective": {"@misc": "spacy_oposum.BoundaryObjective.v1"},
        "scorer": {"@scorers": "spacy_oposum.segmenter_scorer.v1"},
    },
    default_score_weights={"edu_f": 1.0, "edu_p": 0.0, "edu_r": 0.0},
)
class EduSegmenter(ClausePipe):
    """Splits a text into clauses (elementary discourse units), as `doc.spans[spans_key]`.

    The spans cover every token once, and each has a letter, a digit or an emoji. Words that the
    tokenizer left joined, as in `broke!Avoid`, are split first, unless an earlier component has
    annotated the tokens. A language that the weights do not cover is segmented by punctuation and
    connectives.

    threshold: The probability above which a clause starts. Lower gives shorter clauses.
    """

    def __init__(
        self,
        nlp: Language,
        name: str,
        model: ClauseModel,
        objective: Objective,
        spans_key: str,
        threshold: float,
        scorer: Callable | None,
    ):
        super().__init__(nlp, name, model, objective, spans_key, scorer)
        if not 0 < threshold < 1:
            raise OposumError(
                f"The threshold of {name} is {threshold}; it must be between 0 and 1."
            )
        self.threshold = threshold
        keep_long_runs_whole(nlp)
        remember_more_words(nlp)
        self.tokenizer = nlp.tokenizer
        self.cfg["tidy"] = True  # overlook invisible characters, and join stray marks to a clause

    @contextmanager
    def _loading(self) -> Iterator[None]:
        self.cfg["tidy"] = False  # a component saved without this key gives the clauses it gave
        with super()._loading():
            yield

    def read(self, docs: Sequence[Doc]) -> Clauses:
        return Clauses.whole(docs)

    def read_examples(self, examples: Sequence[Example]) -> Clauses:
        return self.read([example.predicted for example in examples])

    def annotate(self, docs: Sequence[Doc]) -> None:
        split_joined_words(docs)
        texts = self.read(docs)
        if visible := self._visible(texts):
            for index, version in visible.items():
                invisible.split_like(docs[index], version)
            texts = self.read(docs)
        self.set_annotations(docs, self._segment(texts, visible))

    def predict(self, docs: Iterable[Doc]) -> Prediction:
        """`starts` holds, in order, the index among all the Docs' tokens of each clause's first."""
        texts = self.read(list(docs))
        return self._segment(texts, self._visible(texts))

    def _visible(self, texts: Clauses) -> dict[int, invisible.Visible]:
        return invisible.visible_docs(texts, self.tokenizer) if self.cfg["tidy"] else {}

    def _segment(self, texts: Clauses, visible: dict[int, invisible.Visible]) -> Prediction:
        if not visible:
            return Prediction(texts, {"starts": self._starts(texts)})
        seen = self.read([visible[i].doc if i in visible else d for i, d in enumerate(texts.docs)])
        by_doc = _by_doc(seen, self._starts(seen))
        for index, version in visible.items():
            by_doc[index] = invisible.tokens_at(texts.docs[index], version.offsets[by_doc[index]])
        return Prediction(texts, {"starts": _in_batch(texts, by_doc)})

    def _starts(self, texts: Clauses) -> np.ndarray:
        if self.uncovered_language(texts.docs):
            return _in_batch(texts, [clause_starts(d, d.lang_) if d else [] for d in texts.docs])
        self.require_ready(texts.docs)
        outputs = self.run(texts).outputs
        if not outputs:
            return np.zeros(0, "int64")
        never, always = forced_boundaries(outputs["shapes"])
        likely = outputs["logits"] > np.log(self.threshold / (1 - self.threshold))
        return outputs["positions"][always | (likely & ~never)]

    def set_annotations(self, docs: Iterable[Doc], scores: Prediction) -> None:
        texts, key, tidy = scores.clauses, self.spans_key, self.cfg["tidy"]
        docs, bounds = list(docs), []
        for doc, starts in zip(docs, _by_doc(texts, scores.outputs["starts"]), strict=True):
            if store.get_record(doc.spans.data.get(key)).get("from_sentences"):
                raise OposumError(
                    f"{self.name} would replace the sentences that an earlier component has "
                    f"scored. Add {self.name} before mate_aspects and milnet_polarity."
                )
            bounds.append(_without_stray_marks(doc, starts) if tidy else _edges(doc, starts))
        groups.set_groups(replace(texts.cut(bounds), docs=docs), key)


def _by_doc(texts: Clauses, starts: np.ndarray) -> list[list[int]]:
    firsts, flat = texts.firsts.tolist(), starts.tolist()
    cuts = pairwise([*starts.searchsorted(firsts).tolist(), len(flat)])
    return [[i - first for i in flat[a:b]] for first, (a, b) in zip(firsts, cuts, strict=True)]


def _in_batch(texts: Clauses, by_doc: list[list[int]]) -> np.ndarray:
    pairs = zip(texts.firsts.tolist(), by_doc, strict=True)
    return np.array([first + start for first, starts in pairs for start in starts], "int64")


def _edges(doc: Doc, starts: list[int]) -> list[int]:
    """From 0 to the Doc's length; white space before the first word joins the first clause."""
    first_word = next((token.i for token in doc if not token.is_space), None)
    if first_word is None:
        return []
    return [0, *(start for start in starts if start > first_word), len(doc)]


def _without_stray_marks(doc: Doc, starts: list[int]) -> list[int]:
    """The edges of the clauses. One of marks alone joins the one before, unless it opens a line."""
    edges: list[int] = []
    bullet = None
    for start, end in pairwise([*starts, len(doc)]):
        if doc[start].is_alpha or any(_CONTENT.search(token.text) for token in doc[start:end]):
            edges.append(start if bullet is None else bullet)
            bullet = None
        elif "\n" in doc[end - 1].text:
            bullet = None
        elif start and "\n" in doc[start - 1].text:
            bullet = start
    return [0, *edges[1:], len(doc)] if edges else []
