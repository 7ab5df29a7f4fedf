"""A Doc's clauses through displaCy."""

from html import escape

from spacy import displacy
from spacy.tokens import Doc
from spacy.util import filter_spans

from ..errors import OposumError
from ..summary.records import GENERAL, NEGATIVE, POSITIVE

_LOOKS = {POSITIVE: (" +", "#bfe6e1"), NEGATIVE: (" −", "#fbd0b8")}
_NEUTRAL_LOOK = ("", "#e6e9ed")


def render_clauses(doc: Doc, spans_key: str = "edus", jupyter: bool | None = None) -> str | None:
    """Label each clause with its aspects and colour it by its sentiment.

    Like `displacy.render`, this displays the result in a notebook and returns the HTML
    elsewhere; `jupyter` overrides that. Of overlapping spans, the longest is shown.
    """
    if spans_key not in doc.spans:
        raise OposumError(
            f"The Doc has no clauses under spans[{spans_key!r}]. "
            "Run it through a pipeline with edu_segmenter, or pass the right spans_key."
        )
    clauses, colours = [], {}
    for span in filter_spans(doc.spans[spans_key]):
        sign, colour = _LOOKS.get(getattr(span._, "sentiment", ""), _NEUTRAL_LOOK)
        # displaCy escapes the text but not the labels.
        label = escape(", ".join(getattr(span._, "aspects", None) or [GENERAL])) + sign
        colours[label] = colour
        clauses.append({"start": span.start_char, "end": span.end_char, "label": label})
    return displacy.render(
        {"text": doc.text, "ents": clauses},
        style="ent",
        manual=True,
        jupyter=jupyter,
        options={"colors": colours},
    )
