"""Training episodes: a domain, some of its aspects, a few seeds for each, and some reviews.

The first Doc of an episode carries it, as `doc.user_data["episode"]`.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import count
from pathlib import Path
from random import Random
from typing import Any, TypeVar

import numpy as np
import srsly
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import registry
from spacy.vocab import Vocab

from spacy_oposum.summary.records import GENERAL
from spacy_oposum.training.gold import SPANS_KEY, labels, set_clauses

from .schemes import Aspect

T = TypeVar("T")
Plan = dict[str, dict[str, Any]]  # by source; see `corpus.plan_of`
LazyExample = Callable[[], Example]
EPISODE, _PLACE = "episode", "place"
GIVEN = "given"  # the labels that a network needs as its inputs
# What a batch holds: the prefixes of the sources to draw from, and the tokens of the episode.
_BATCH = [
    *[("labelled", 480)] * 4,
    *[("rated", 650)] * 2,
    ("products_spans|oposum", 450),
    *[("written", 260)] * 2,
    ("requests", 160),
    ("patterns", 260),
]
_MOST_ASPECTS = 12
_CODEBOOK_SEEDS = 0.5  # of the episodes of a source that has a codebook


@registry.readers("spacy_oposum.Episodes.v1")
def make_episode_reader(
    path: str, seed: int = 0, batch: list[Any] | None = None
) -> Callable[[Language], Iterator[Example]]:
    """An endless stream, for rebuilding the bundled weights.

    batch: For each episode of a batch, the kinds of source to draw from, and its tokens.
    """

    def read(nlp: Language) -> Iterator[Example]:
        plan: Any = srsly.read_json(Path(path, "schemes.json"))
        taught = np.load(Path(path, "teacher.npy"))
        by_source: dict[str, list[LazyExample]] = defaultdict(list)
        first = 0
        for line in Path(path, "reviews.jsonl").read_text("utf-8").splitlines():
            row = json.loads(line)
            gold, clauses = row["labels"], len(row["bounds"])
            gold["teacher"], first = taught[first : first + clauses], first + clauses
            if gold["source"] in plan:
                by_source[gold["source"]].append(cache(partial(_as_example, row, nlp.vocab)))
        yield from _episodes(by_source, plan, batch or _BATCH, Random(seed))

    return read


@registry.batchers("spacy_oposum.batch_by_episodes.v1")
def make_episode_batcher() -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """One episode of each kind that `Episodes.v1` draws in turn."""

    def batches(examples: Iterable[Example]) -> Iterator[list[Example]]:
        batch: list[Example] = []
        for example in examples:
            if batch and example.predicted.user_data.get(EPISODE, {}).get("opens_batch"):
                yield batch
                batch = []
            batch.append(example)

    return batches


def as_row(doc: Doc) -> dict[str, Any]:
    """For JSON Lines: a DocBin takes milliseconds for each span group, and there are 130,000."""
    return {
        "words": [token.text for token in doc],
        "spaces": doc.to_array("SPACY").tolist(),
        "bounds": [(span.start, span.end) for span in doc.spans[SPANS_KEY]],
        "labels": labels(doc),
        "cats": doc.cats,
    }


def _as_example(row: dict[str, Any], vocab: Vocab) -> Example:
    predicted, reference = (Doc(vocab, row["words"], list(map(bool, row["spaces"]))) for _ in "xy")
    reference.cats = row["cats"]
    given = row["labels"].keys() & {"spans", "language"}
    predicted.user_data[GIVEN] = {name: row["labels"][name] for name in given}
    set_clauses(reference, row["bounds"], **row["labels"])
    return Example(set_clauses(predicted, row["bounds"]), reference)


def episodes_of(docs: Sequence[Doc]) -> list[tuple[dict[str, Any], list[int]]]:
    """Each episode, and the indexes of its Docs: `spacy train` sorts a batch by length."""
    members = defaultdict(list)
    for i, doc in enumerate(docs):
        members[doc.user_data.get(_PLACE)].append(i)
    return [
        (d.user_data[EPISODE], members[d.user_data[_PLACE]]) for d in docs if EPISODE in d.user_data
    ]


def _episodes(
    by_source: dict[str, list[LazyExample]], plan: Plan, batch: list[Any], random: Random
) -> Iterator[Example]:
    streams = {source: endless(docs, random) for source, docs in by_source.items()}
    for place in count():
        kinds, tokens = batch[place % len(batch)]
        source, examples = choose_source(plan, kinds, random), []
        while tokens > 0:
            examples.append(next(streams[source])())
            tokens -= len(examples[-1])
        episode = draw_episode(plan[source], [labels(each.reference) for each in examples], random)
        episode.update(opens_batch=place % len(batch) == 0)
        for example in examples:
            example.predicted.user_data[_PLACE] = place
        opening = examples[0].predicted.copy()
        opening.user_data[EPISODE] = episode
        yield Example(opening, examples[0].reference)
        yield from examples[1:]


def endless(reviews: list[T], random: Random) -> Iterator[T]:
    while True:
        yield from random.sample(reviews, len(reviews))


def choose_source(plan: Plan, kinds: str, random: Random) -> str:
    sources = [source for source, entry in plan.items() if entry["kind"] in kinds.split("|")]
    return random.choices(sources, [plan[source]["weight"] for source in sources])[0]


def draw_episode(
    entry: dict[str, Any], golds: Sequence[dict[str, Any]], random: Random
) -> dict[str, Any]:
    """Aspects and seeds for some reviews, from their source's entry in the plan."""
    scheme = [Aspect(*aspect) for aspect in random.choice(entry["schemes"] or [[]])]
    if len(scheme) > 3 * _MOST_ASPECTS:  # made up: most would never come up in these reviews
        present = {opinion[0] for gold in golds for opinion in gold["opinions"]}
        scheme = [aspect for aspect in scheme if present.intersection(aspect.categories)] or scheme
    size = (
        len(scheme) if random.random() < 0.6 else random.randint(min(1, len(scheme)), len(scheme))
    )
    chosen, general = random.sample(scheme, min(size, _MOST_ASPECTS)), entry["general"]
    by_clarity = random.random() < (0.5 if general else 0.04)
    seeds = [each.candidates if by_clarity else _few(each.candidates, random) for each in chosen]
    if "seeds" in entry and random.random() < _CODEBOOK_SEEDS:
        seeds = [entry["seeds"][aspect.categories[0]] for aspect in chosen]
    general = general if by_clarity and random.random() < 0.8 else {}
    return {
        "kind": entry["kind"],
        "seeds": {**{str(i): each for i, each in enumerate(seeds)}, GENERAL: general},
        "categories": [aspect.categories for aspect in chosen],
    }


def _few(candidates: dict[str, float], random: Random) -> dict[str, float]:
    """As a user types them: a handful, and mostly the obvious ones."""
    size = random.choice([1, 2, 2, 3, 3, 3, 4, 4, 5, 6, 9])
    order = sorted(
        enumerate(candidates), key=lambda each: random.expovariate((each[0] + 2) ** -1.3)
    )
    return {word: 1.0 for _, word in order[:size]}
