"""Corpora in their publishers' formats, with a few model-written lines."""

import json

import pytest

from recipes.texts import SHARES
from spacy_oposum.evaluation.corpora.oposum import DOMAINS

# Each clause with its aspect and its annotators' votes.
CLAUSES = [
    ("The sound is lovely", 0, "1 1 1"),
    ("but the price is awful.", 1, "1 1 0"),
    ("I ordered it in May.", 2, "0 0 0"),
]


@pytest.fixture(scope="session")
def data(new_corpora):
    root, write = new_corpora()
    for domain in DOMAINS:
        for split in ("dev", "tst"):
            write(aspects := f"oposum/gold/aspects/{domain}-{split}.asp", "Sound|Price|None\n")
            write(aspects, f"\nP-{split}\n")
            for index, (text, aspect, votes) in enumerate(CLAUSES):
                write(aspects, f"{text}\t{aspect}\n")
                write(f"oposum/gold/salience/{domain}.sal", f"P-{split}-{index:04}\t{votes}\n")
        for index, polarity in enumerate([0.7, -0.7, 0]):
            write(f"oposum/gold/polarities/{domain}.pol", f"P-dev-{index:04}\t{polarity}\n")
        write(f"oposum/gold/polarities/discrete/{domain}.lbl", "")
    review = {"product": "P", "rating": 3, "text": " ".join(text for text, *_ in CLAUSES)}
    for name in SHARES:
        write(f"reviews/{name}.jsonl.gz", json.dumps(review) + "\n")
    words = "The fit is great but the lid is poor .".split()
    rows = [f"{i + 1}\t{w}\t{'Discourse=x' if i in (0, 4) else '_'}\n" for i, w in enumerate(words)]
    for split in ("train", "dev"):
        write(f"edu/gum-{split}.conllu", "# newdoc id = GUM_news_lid\n" + "".join(rows))
    write("coded/sources.yml", "none: {split: unused}\n")
    return root
