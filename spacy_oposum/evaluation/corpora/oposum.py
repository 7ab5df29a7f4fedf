"""The OPOSUM benchmark (Angelidis and Lapata 2018): `data/gold` of github.com/stangelid/oposum."""

from collections import defaultdict
from pathlib import Path
from typing import Literal

from spacy.language import Language
from spacy.tokens import Doc

from ...errors import OposumError
from ...training.files import blocks, open_corpus
from ...training.gold import gold_doc, labels
from ...training.oposum import aspect_names, labelled_clauses

DOMAINS = ("bags_and_cases", "bluetooth", "boots", "keyboards", "tv", "vacuums")
Split = Literal["dev", "test"]
_SUFFIXES = {"dev": "dev", "test": "tst"}
_GOLD = Path("oposum/gold")


def read_aspect_names(data: Path, domain: str) -> list[str]:
    """The domain's nine aspects in the order of its files, "general" among them."""
    with open_corpus(data / _GOLD / "aspects" / f"{domain}-dev.asp") as file:
        return aspect_names(file.readline())


def read_oposum(nlp: Language, data: Path, domain: str, split: Split) -> list[Doc]:
    """Reviews with aspects, salience and, where they were released, polarities and stars."""
    gold = data / _GOLD
    votes = _by_clause(gold / "salience" / f"{domain}.sal")
    polarities = _by_clause(gold / "polarities" / f"{domain}.pol")
    with open_corpus(gold / "polarities" / "discrete" / f"{domain}.lbl") as file:
        heads = (block[0].split() for block in blocks(file))
        stars = {review: int(label) + 1 for label, review in heads}
    docs = []
    for review, clauses in labelled_clauses(gold / "aspects" / f"{domain}-{_SUFFIXES[split]}.asp"):
        for index, clause in enumerate(clauses):
            key = f"{review}-{index:04}"
            clauses[index] = clause._replace(
                polarity=polarities[key][0] if key in polarities else None,
                votes=[int(vote) for vote in votes[key]] if key in votes else None,
            )
        product = review.rpartition("-")[0]
        docs.append(
            gold_doc(nlp, clauses, product=product, rating=stars.get(review), review=review)
        )
    return docs


def read_products(nlp: Language, data: Path, domain: str) -> dict[str, list[Doc]]:
    """Each product's reviews, dev and test together, as its annotators read them."""
    docs = read_oposum(nlp, data, domain, "dev") + read_oposum(nlp, data, domain, "test")
    products = defaultdict(list)
    for doc in sorted(docs, key=lambda doc: labels(doc)["review"]):
        products[labels(doc)["product"]].append(doc)
    return dict(products)


def read_summaries(data: Path, domain: str) -> dict[str, list[str]]:
    """Each product's reference summaries, one clause a line."""
    folder = data / _GOLD / "summaries" / domain / "all"
    summaries = defaultdict(list)
    for path in sorted(folder.glob(f"{domain}.*.txt")):
        with open_corpus(path) as file:
            summaries[path.name.split(".")[1]].append(file.read())
    if not summaries:
        raise OposumError(f"{folder} holds no reference summaries. Run `spacy project assets`.")
    return dict(summaries)


def _by_clause(path: Path) -> dict[str, list[float]]:
    with open_corpus(path) as file:
        rows = (line.split() for line in file if line.strip())
        return {key: [float(value) for value in values] for key, *values in rows}
