"""The matchers' training domains: coded reviews, and model-written sentences."""

from collections.abc import Iterator, Sequence
from itertools import count, pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc

from spacy_oposum.evaluation.corpora.coded import (
    Code,
    CodedDomain,
    CodedReview,
    CodedSentence,
    coded_domains,
)
from spacy_oposum.models.clauses import extents_of
from spacy_oposum.nn.points import GATES
from spacy_oposum.summary.records import COMPLAINT, GENERAL, KINDS, PRAISE, REQUEST
from spacy_oposum.training.gold import SPANS_KEY, set_clauses
from spacy_oposum.training.matcher import Labelled
from spacy_oposum.yaml_files import read_yaml

from ..opinions.coded import coded_reviews

WRITTEN = Path(__file__).with_name("written")
_NO_ANSWER = Code("", GENERAL, None)
# Answers that surveys get, and reviews seldom hold. A few of each join every written domain.
_ANSWERS = {"non_answers.txt": [_NO_ANSWER], "wishes.txt": [Code(REQUEST, "some aspect", None)]}
_ANSWERS_EACH = 10
# How specific an opinion is that names an aspect and makes no point of the codebook.
_OF_AN_ASPECT = 0.6
_VERDICTS = {"-": [Code(COMPLAINT, GENERAL, None)], "+": [Code(PRAISE, GENERAL, None)], "0": []}
_JOINTS = (", ", ", ", " and ", ", and ", " but ", " / ", " - ", "; ", " ")
_WITH_BRAND = ("{1} {0}.", "{1}: {0}", "{0} at {1}", "{0} with {1}.", "{0} from {1}", "{0}, {1}!")
_LISTS, _BRANDED = 30, 24  # for each written domain

Review = tuple[str, Sequence[CodedSentence]]


class Domain(NamedTuple):
    name: str
    reviews: list[Labelled]
    descriptions: list[list[Doc]]  # of each point, to draw from
    kinds: list[int]

    def described(self, random: Random) -> list[Doc]:
        return [random.choice(each) for each in self.descriptions]


def training_domains(data: Path, nlp: Language) -> tuple[list[Domain], list[Domain]]:
    """The English coded domains, and the written ones."""
    coded = [coded_domain(d, coded_reviews(d, data), nlp) for d in coded_domains(data, "train")]
    return coded, written_domains(nlp)


def written_domains(nlp: Language) -> list[Domain]:
    return [_written_domain(path, nlp) for path in sorted(WRITTEN.glob("*.yml"))]


def segmenter(language: str) -> Language:
    nlp = spacy.blank(language)
    nlp.add_pipe("edu_segmenter")
    return nlp


def coded_domain(domain: CodedDomain, coded: Sequence[CodedReview], nlp: Language) -> Domain:
    points = domain.codebook.points
    reviews = [(review.text, review.sentences or ()) for review in coded]
    # Users give a label with its meaning, or only a label.
    forms = [[p.description] * 6 + [p.label] * 3 + [p.means or p.label] for p in points.values()]
    kinds = [point.kind for point in points.values()]
    return _domain(domain.name, reviews, dict(zip(points, forms, strict=True)), kinds, nlp)


def written_points(path: Path) -> Iterator[tuple[str, str, list[str]]]:
    """Each point's kind, name and wordings."""
    content = read_yaml(path)
    for kind in KINDS:
        for name, *wordings in map(_parts, content[kind]):
            yield kind, name, wordings


def in_turns(domains: Sequence[Domain], random: Random) -> Iterator[Domain]:
    for _ in count():
        yield from random.sample(domains, len(domains))


def _written_domain(path: Path, nlp: Language) -> Domain:
    random, points = Random(path.stem), list(written_points(path))
    made = [(text, [Code(kind, GENERAL, name)]) for kind, name, texts in points for text in texts]
    # Reviewers list several faults in one sentence, with or without punctuation.
    short = [pair for pair in made if len(pair[0].split()) <= 6]
    for _ in range(_LISTS):
        listed = random.sample(short, min(len(short), random.randint(2, 3)))
        first, *rest = (text.rstrip(".!?") for text, _ in listed)
        text = first + "".join(random.choice(_JOINTS) + each.lower() for each in rest)
        made.append((text, [code for _, codes in listed for code in codes]))
    # A brand says nothing of what is wrong.
    brands = [_brand(random) for _ in range(3)]
    for text, codes in random.sample(short, min(len(short), _BRANDED)):
        words = text.rstrip(".!?").lower()
        made.append((random.choice(_WITH_BRAND).format(words, random.choice(brands)), codes))
    for line in read_yaml(path)["vague"]:
        made += [(text, _VERDICTS[line[0]]) for text in _parts(line[1:])]
    for file, codes in _ANSWERS.items():
        answers = WRITTEN.with_name(file).read_text("utf-8").splitlines()
        for text in random.sample(answers, _ANSWERS_EACH):
            made.append(
                (random.choice([text, text, f"{text}.", text.lower(), text.upper()]), codes)
            )
    reviews = [(text, [CodedSentence(0, len(text), codes)]) for text, codes in made]
    names = {name: [name] for _, name, _ in points}
    return _domain(path.stem, reviews, names, [*{n: k for k, n, _ in points}.values()], nlp)


def _brand(random: Random) -> str:
    syllables = (random.choice("bcdfklmnprstvz") + random.choice("aeiou") for _ in range(3))
    return "".join(syllables).title() + random.choice(["", "", "x", "shop", " Express", " Group"])


def _parts(line: str) -> list[str]:
    return [part.strip() for part in line.split("|") if part.strip()]


def _domain(
    name: str, reviews: list[Review], forms: dict[str, list[str]], kinds: list[str], nlp: Language
) -> Domain:
    places = {key: place for place, key in enumerate(forms)}
    docs = nlp.pipe(text for text, _ in reviews)
    labelled = [
        _labelled(doc, coded, places) for doc, (_, coded) in zip(docs, reviews, strict=True)
    ]
    made = {text: nlp.make_doc(text) for texts in forms.values() for text in set(texts)}
    descriptions = [[made[text] for text in texts] for texts in forms.values()]
    kept = [review for review in labelled if len(review.counts)]
    return Domain(name, kept, descriptions, [*map(KINDS.index, kinds)])


def _labelled(doc: Doc, sentences: Sequence[CodedSentence], places: dict[str, int]) -> Labelled:
    """Clauses are also cut where the coder's sentences start."""
    offsets = doc.to_array("IDX").astype("int64")
    firsts = offsets.searchsorted([sentence.start for sentence in sentences])
    starts = np.union1d(firsts, [span.start for span in doc.spans[SPANS_KEY]]).astype("int64")
    starts = starts[(starts >= firsts[0]) & (starts < len(doc))]
    counts = np.bincount(firsts.searchsorted(starts, "right") - 1, minlength=len(sentences))
    points, gates = (np.zeros((len(sentences), n), "f4") for n in (len(places), GATES))
    for row, sentence in enumerate(sentences):
        # A plain fact may be specific, and a question can make a complaint of it.
        gates[row, -1] = 0 if sentence.codes else np.nan
        for code in filter(_NO_ANSWER.__ne__, sentence.codes):
            gates[row, KINDS.index(code.kind)] = 1
            if code.point is not None:
                points[row, places[code.point]] = gates[row, -1] = 1
            elif code.aspect != GENERAL:
                gates[row, -1] = max(gates[row, -1], _OF_AN_ASPECT)
    spans = set_clauses(doc, list(pairwise([*starts.tolist(), len(doc)]))).spans[SPANS_KEY]
    return Labelled(doc, extents_of(spans), *(each[counts > 0] for each in (counts, points, gates)))
