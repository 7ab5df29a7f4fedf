"""What training reads: the reviews, the word table, the teacher's answers and the schemes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import spacy
import srsly
from safetensors.torch import save_file
from spacy.language import Language
from spacy.tokens import Doc

from spacy_oposum.evaluation.corpora.categories import read_schemes
from spacy_oposum.models.fast.opinions import WORDS_FILE
from spacy_oposum.seeds import load_seeds, preset_names
from spacy_oposum.training.gold import SPANS_KEY, labels
from spacy_oposum.training.readers import write_docs

from ...held_out import training_reviews
from . import schemes, sign_teacher, sources, written
from .episodes import as_row
from .word_table import choose_words, word_table

_WRITTEN_A_DOMAIN = 1800
# Weak labels: reviews are not labelled for requests, so clear ones count, and likely ones do not.
_ASKS = re.compile(
    r"\b(wish (it|they|there|the|this|these)\b"
    r"|(would|'d) be (nice|great|better|helpful) (if|to have)"
    r"|please (add|fix|make|improve|change|provide|bring)"
    r"|they (should|need to) (add|make|fix|offer|improve|include))",
    re.I,
)
_MAY_ASK = re.compile(
    r"\b(wish|should|please|would (be|like|love)|needs?|hope|could|suggest)\b", re.I
)


def prepare(data: Path, output: Path, cache: Path) -> None:
    output.mkdir(parents=True, exist_ok=True)
    nlp = spacy.blank("en")
    nlp.add_pipe("edu_segmenter")
    real, others = collect(nlp, data)
    plan = plan_of(real + others, data)
    srsly.write_jsonl(output / "reviews.jsonl", map(as_row, real + others))
    write_docs(sources.oposum_docs(nlp, data), output / "dev.spacy")  # only to watch: it is seen
    _write_words(real + others, data, output, cache)
    features = sign_teacher.clause_features(real, cache)
    own = [
        p
        for doc in others
        for p in labels(doc).get("gold_polarity", [None] * len(doc.spans[SPANS_KEY]))
    ]
    given = np.full((len(own), 3), np.nan, "float32")
    given[:, 2] = np.array(own, "float32")
    taught = sign_teacher.teach(real, features)
    np.save(output / "teacher.npy", np.concatenate([taught, given]))
    srsly.write_json(output / "schemes.json", plan)


def collect(
    nlp: Language, data: Path, also_held_out: Sequence[str] = ()
) -> tuple[list[Doc], list[Doc]]:
    """-> real reviews; the requests and the written text"""
    real = [
        *sources.labelled_docs(nlp, data, also_held_out),
        *sources.oposum_docs(nlp, data),
        *sources.rated_docs(nlp, data),
    ]
    real = [doc for doc in real if len(doc.spans[SPANS_KEY])]
    others = [doc for doc in sources.request_docs(nlp, data) if len(doc.spans[SPANS_KEY])]
    some = sources.clause_texts(doc for doc in real if labels(doc)["source"].startswith("rated"))
    others += written.written_docs(nlp, some, _WRITTEN_A_DOMAIN)
    for doc in real:
        _mark_requests(doc)
    return real, others


def plan_of(docs: Sequence[Doc], data: Path) -> dict[str, dict[str, Any]]:
    """For each source: its kind, how often it is drawn among its kind, and its schemes."""
    by_source = defaultdict(list)
    for doc in docs:
        by_source[labels(doc)["source"]].append(doc)
    published, plan = read_schemes(data), {}
    for source, own in by_source.items():
        kind = "labelled" if source in sources.LABELLED_SETS else source.partition("_")[0]
        weight, found, general = sum(map(len, own)) ** 0.5, [], {}
        if source == "products_spans":
            kind = source
            schemes.make_up_categories(own)
        if kind == "rated":
            found = schemes.keyword_schemes(source, own)
        elif kind == "written":
            found = [schemes.written_scheme(source)]
        elif kind in ("labelled", "products_spans", "oposum"):
            found = schemes.labelled_schemes(own, published.get(source, {}))
        if kind == "oposum":
            general = schemes.general_candidates(own)
        plan[source] = {"kind": kind, "weight": weight, "schemes": found, "general": general}
    return plan


def _mark_requests(doc: Doc) -> None:
    spans = doc.spans[SPANS_KEY]
    asked = [match.span() for match in _ASKS.finditer(doc.text)]
    marks: list[bool | None] = []
    for span in spans:
        if any(span.start_char < end and start < span.end_char for start, end in asked):
            marks.append(True)
        else:
            marks.append(None if _MAY_ASK.search(span.text) else False)
    labels(doc)["requests"] = marks


def _write_words(docs: Sequence[Doc], data: Path, output: Path, cache: Path) -> None:
    real = [
        doc.text for doc in docs if labels(doc)["source"] in (*sources.LABELLED_SETS, "requests")
    ]
    real += [
        review.text for name in sources.RATED_TOKENS for review in training_reviews(data, name)
    ]
    presets = [
        seed
        for name in preset_names()
        if not name.startswith("hotels_")
        for seeds in load_seeds(name).values()
        for seed in seeds
    ]
    words = choose_words(real, required=" ".join([written.written_text(), *presets]))
    (output / WORDS_FILE).write_bytes("\n".join(words).encode())
    save_file(word_table(words, cache).state_dict(), output / "words.safetensors")
