"""A trained pipeline's meta.json, from which `spacy package` writes its model card."""

import re
from collections.abc import Mapping
from pathlib import Path

from spacy.language import Language

MEANINGS = {
    "label_f": "F1 against the held-out labels",
    "teacher_f": "F1 against the teacher's aspects and signs",
    "teacher_points_f": "F1 against the teacher's points",
    "aspect_fit": "exp(-loss) of the aspects",
    "rating_r": "correlation with the stars",
    "polarity_r": "correlation with the labels' sentiments",
}
_NO_ACCURACY = ("aspect_fit",)
_HEADING = "### Training"
_BUNDLED_CARD = Path(__file__).parents[1] / "bundled" / "MODEL_CARD.md"
_SOURCES = re.compile(r"^## Sources and terms\n(.*?)(?=^## |\Z)", re.M | re.S)
_ROW = re.compile(r"^\| (.+?) \| (.+?) \| (.+?) \|$", re.M)


def describe(nlp: Language, scores: Mapping[str, float]) -> None:
    """scores: Measured on reviews that the pipeline did not learn from."""
    scores = {name: score for name, score in scores.items() if name not in _NO_ACCURACY}
    nlp.meta["performance"] = scores
    if "mate_aspects" not in nlp.pipe_factories.values():  # it holds no bundled weights
        return
    section = "".join(_SOURCES.findall(_BUNDLED_CARD.read_text(encoding="utf-8"))).strip()
    rows = [("The reviews and labels that it was trained on", "their authors", "theirs")]
    if encoder := nlp.config["components"].get("transformer", {}).get("model", {}).get("name"):
        rows.append((encoder, "its publisher", "as its own model card says"))
    rows += _ROW.findall(section)[2:]  # below the table's headings
    sources = [dict(zip(("name", "author", "license"), row, strict=True)) for row in rows]
    stated = nlp.meta.get("sources", [])  # such as a non-commercial corpus that a config adds
    nlp.meta["sources"] = stated + [source for source in sources if source not in stated]
    nlp.meta["license"] = nlp.meta.get("license") or "See Sources and terms"
    nlp.meta["description"] = nlp.meta.get("description") or (
        "Finds what reviews praise and complain about. Trained with spacy-oposum."
    )
    measured = [f"`{name.upper()}`: {MEANINGS[name]}." for name in scores if name in MEANINGS]
    paragraphs = [
        nlp.meta.get("notes", "").partition(_HEADING)[0].strip(),
        _HEADING,
        "The scores are from held-out reviews, which also chose the weights." if scores else "",
        *measured,
        "### Sources and terms",
        f"It learned from its maker's reviews{f' and from {encoder}' if encoder else ''}, under "
        "their own terms. Of the weights that it takes from spacy-oposum:",
        section,
    ]
    nlp.meta["notes"] = "\n\n".join(filter(None, paragraphs))
