"""A corpora folder in the publishers' layouts, with a few model-written lines."""

import json

import pytest

from spacy_oposum.evaluation.corpora.oposum import DOMAINS
from spacy_oposum.evaluation.corpora.rated import STAND_INS
from spacy_oposum.evaluation.corpora.space import ASPECTS

# Each clause with its aspects, its annotators' votes and its polarity.
REVIEWS = {
    5: [
        ("The sound is `` lovely ''", "2", "1 1 0", 0.9),
        ("but the battery is awful.", "0", "1 1 1", -0.8),
        ("I bought it in May.", "1", "0 0 0", 0.0),
    ],
    1: [
        ("Terrible battery and weak bass.", "0 2", "1 0 1", -0.9),
        ("My brother ordered it.", "1", "0 0 0", 0.05),
    ],
}
GUM = """# newdoc id = GUM_news_kettle
# text = It's hot, so wait.
1-2\tIt's\t_\t_\t_\t_\t_\t_\t_\t_
1\tIt\t_\t_\t_\t_\t_\t_\t_\tDiscourse=cause
2\t's\t_\t_\t_\t_\t_\t_\t_\t_
3\thot\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No
3.1\tis\t_\t_\t_\t_\t_\t_\t_\t_
4\t,\t_\t_\t_\t_\t_\t_\t_\t_
5\tso\t_\t_\t_\t_\t_\t_\t_\tDiscourse=ROOT
6\twait\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No
7\t.\t_\t_\t_\t_\t_\t_\t_\t_

"""


@pytest.fixture(scope="session")
def data(new_corpora):
    root, write = new_corpora()
    for domain in DOMAINS:
        for split, first in {"dev": 0, "tst": 2}.items():
            aspects = f"oposum/gold/aspects/{domain}-{split}.asp"
            write(aspects, "Battery|None|Sound\n")
            for number, (stars, clauses) in enumerate(REVIEWS.items(), first):
                review = f"P1-{number:04}"
                write(aspects, f"\n{review}\n")
                write(f"oposum/gold/polarities/discrete/{domain}.lbl", f"{stars - 1} {review}\n\n")
                for index, (text, labels, votes, polarity) in enumerate(clauses):
                    write(aspects, f"{text}\t{labels}\n")
                    key = f"{review}-{index:04}"
                    write(f"oposum/gold/salience/{domain}.sal", f"{key}\t{votes}\n")
                    write(f"oposum/gold/polarities/{domain}.pol", f"{key}\t{polarity}\n")
        for annotator in "ABC":
            name = f"oposum/gold/summaries/{domain}/all/{domain}.P1.{annotator}.all.txt"
            write(name, "The sound is lovely\nTerrible battery and weak bass.")
        for stars, clauses in REVIEWS.items():
            row = {"product": "P2", "rating": stars, "text": " ".join(c[0] for c in clauses)}
            write(f"reviews/{STAND_INS[domain]}.jsonl.gz", json.dumps(row) + "\n")
    write("edu/gum-test.conllu.gz", GUM)
    for number in range(12):
        lines = "+\tI love the soup ! <s>\n0\tWe came at six , <s>\n-\tthe tea was awful ."
        write("spot/spot-yelp13-edus.txt", f"{number % 5} {number}\n{lines}\n\n")
    for aspect in ASPECTS:
        write(f"space/seeds/{aspect}.txt", f"0.5 {aspect}\n")
    hotel = {
        "entity_id": "1",
        "reviews": [{"sentences": ["The food was wonderful.", "The service was terrible."]}],
        "summaries": {kind: [f"The {kind} was wonderful."] for kind in ("general", *ASPECTS)},
    }
    write("space/hotels.json", json.dumps([hotel]))
    return root
