from itertools import pairwise

from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span

_SENTENCIZER = Sentencizer()


def sentences(doc: Doc) -> list[Span]:
    """The Doc's own sentences, or else those by punctuation. Blank ones are left out."""
    if doc.has_annotation("SENT_START"):
        spans = list(doc.sents)
    else:
        (is_start,) = _SENTENCIZER.predict([doc])
        starts = [i for i, flag in enumerate(is_start) if flag]
        spans = [doc[start:end] for start, end in pairwise([*starts, len(doc)])]
    return [span for span in spans if not all(token.is_space for token in span)]
