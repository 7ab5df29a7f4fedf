"""`doc._.opinions`, and how its records are kept in one span group.

An opinion is a run of spans. The first is the start of its expression, labelled with the
polarity ("strong negative"); the rest are labelled with their role. Order and labels are all
that it takes, so opinions survive a default `DocBin`, `Doc.from_docs` and JSON.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from spacy.tokens import Doc, Span

from ..errors import OposumError
from .groups import has_moved

GROUP = "opinions"
ROLES = ("holder", "target", "expression")
SENTIMENTS = ("negative", "neutral", "positive")


@dataclass
class OpinionTuple:
    """Who thinks what about which thing. A role has no span if unsaid, several if interrupted."""

    holder: list[Span]
    target: list[Span]
    expression: list[Span]
    sentiment: str
    strong: bool

    @property
    def polarity(self) -> str:
        """Sentiment and strength as one label, such as "strong negative"."""
        return f"strong {self.sentiment}" if self.strong else self.sentiment

    def tokens(self, role: str) -> frozenset[int]:
        """The indexes of the tokens that fill a role."""
        return frozenset(i for span in getattr(self, role) for i in range(span.start, span.end))


def get_opinions(doc: Doc) -> list[OpinionTuple]:
    opinions: list[OpinionTuple] = []
    for span in doc.spans.get(GROUP, ()):
        role, sentiment = span.label_, span.label_.removeprefix("strong ")
        if sentiment in SENTIMENTS:
            opinions.append(OpinionTuple([], [], [], sentiment, strong=sentiment != span.label_))
            role = "expression"
        if role not in ROLES or not opinions:
            raise OposumError(
                f'doc.spans["{GROUP}"] holds a span labelled "{role}" that is no part of an '
                "opinion. Keep other spans under another key."
            )
        if has_moved(span):
            raise OposumError(
                "The Doc was retokenized after its opinions were found, so they have slid to "
                "other words. Merge or split tokens before opinion_spans, or run it again."
            )
        if len(span):
            getattr(opinions[-1], role).append(Span(doc, span.start, span.end, role))
    return opinions


def set_opinions(doc: Doc, opinions: Iterable[OpinionTuple]) -> None:
    spans = []
    for opinion in opinions:
        if opinion.sentiment not in SENTIMENTS:
            raise OposumError(f"A sentiment is one of {SENTIMENTS}, not {opinion.sentiment!r}.")
        first, *rest = opinion.expression or [doc[0:0]]
        spans.append(Span(doc, first.start, first.end, opinion.polarity))
        for role, parts in zip(ROLES, (opinion.holder, opinion.target, rest), strict=True):
            spans.extend(Span(doc, part.start, part.end, role) for part in parts)
    doc.spans[GROUP] = spans


def register_opinions() -> None:
    """Add `doc._.opinions`, unless another plugin owns that name."""
    if not Doc.has_extension("opinions"):
        Doc.set_extension("opinions", getter=get_opinions, setter=set_opinions)
    elif Doc.get_extension("opinions")[2] is not get_opinions:
        raise OposumError(
            "Another plugin owns doc._.opinions. Call Doc.remove_extension('opinions') before "
            "adding opinion_spans."
        )
