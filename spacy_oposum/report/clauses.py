"""A Doc's clauses through displaCy."""

from collections.abc import Iterable
from html import escape
from typing import Any

from spacy import displacy
from spacy.tokens import Doc
from spacy.util import filter_spans

from ..errors import OposumError
from ..summary.records import GENERAL, NEGATIVE, POSITIVE

_LOOKS = {POSITIVE: (" +", "#bfe6e1"), NEGATIVE: (" −", "#fbd0b8")}
_NEUTRAL_LOOK = ("", "#e6e9ed")


def render_clauses(
    doc: Doc | Iterable[Doc], spans_key: str = "edus", jupyter: bool | None = None
) -> str | None:
    """Label each clause of a Doc, or of several, with its aspects and colour it by its sentiment.

    Like `displacy.render`, this displays the result in a notebook and returns the HTML
    elsewhere; `jupyter` overrides that. Of overlapping spans, the longest is shown.
    """
    colours: dict[str, str] = {}
    docs = [doc] if isinstance(doc, Doc | str) else doc
    parsed = [_labelled(each, spans_key, colours) for each in docs]
    options = {"colors": colours}
    return displacy.render(parsed, style="ent", manual=True, jupyter=jupyter, options=options)


def _labelled(doc: Doc, spans_key: str, colours: dict[str, str]) -> dict[str, Any]:
    """What displaCy takes. Its labels are added to `colours`."""
    if not isinstance(doc, Doc):
        raise OposumError(f"Expected a Doc, such as `nlp(text)`, not a {type(doc).__name__}.")
    if spans_key not in doc.spans:
        raise OposumError(
            f"The Doc has no clauses under spans[{spans_key!r}]. "
            "Run it through a pipeline with edu_segmenter, or pass the right spans_key."
        )
    clauses = []
    for span in filter_spans(doc.spans[spans_key]):
        sign, colour = _LOOKS.get(getattr(span._, "sentiment", ""), _NEUTRAL_LOOK)
        # displaCy escapes the text but not the labels.
        label = escape(", ".join(getattr(span._, "aspects", None) or [GENERAL])) + sign
        colours[label] = colour
        clauses.append({"start": span.start_char, "end": span.end_char, "label": label})
    return {"text": doc.text, "ents": clauses}
