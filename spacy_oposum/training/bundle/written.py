"""Model-written training text: `judged.yml`, and clauses made from `patterns.yml`."""

import re
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import yaml
from spacy.language import Language
from spacy.tokens import Doc

from .texts import tokenize

_SLOT = re.compile(r"\{(\w+)\}")


@cache
def _read(name: str) -> dict[Any, Any]:
    return yaml.safe_load(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def judged_clauses() -> dict[str, float]:
    groups = _read("judged.yml").items()
    return {text.strip(): polarity for polarity, texts in groups for text in texts.split("|")}


def patterned_clauses(count: int, random: Random) -> dict[str, float]:
    patterns = _read("patterns.yml")
    choices = [*patterns["phrases"].items(), *patterns["clauses"].items()]
    clauses = {}
    for pattern, polarity in random.choices(choices, k=count):
        if abs(polarity) > 0.3 and random.random() < 0.1:
            pattern += " {happy}" if polarity > 0 else " {angry}"
        clauses[_fill(pattern, random)] = polarity
    return clauses


def run_on_docs(nlp: Language, count: int, random: Random) -> list[Doc]:
    """Lists of phrases and short clauses, joined in the careless ways that reviewers join them."""
    patterns = _read("patterns.yml")
    # Those that the treebanks would split further are left out.
    clauses = [p for p in patterns["clauses"] if not re.search("think|wish|{happy}|{angry}", p)]
    phrases = list(patterns["phrases"])
    docs = []
    for _ in range(count):
        joint = random.choice(
            [", ", ", ", ", ", " ", " ", "\n", "\n- ", "{happy} ", "{angry}", "; "]
        )
        text, starts = "", []
        for i in range(random.randint(2, 5)):
            part = _fill(random.choice(phrases if random.random() < 0.6 else clauses), random)
            contrast = i > 0 and "\n" not in joint and random.random() < 0.15
            part = f"but {part}" if contrast else part
            part = part[0].upper() + part[1:] if random.random() < (0.15 if i else 0.7) else part
            text += _fill(joint, random) if i else ""
            starts.append(len(text) - 2 * text.endswith("- "))
            text += part
        doc = tokenize(nlp, text + random.choice([".", ".", "!", ""]))
        firsts = [token.i for token in doc if token.idx in starts]
        doc.spans["edus"] = [doc[first : first + 1] for first in firsts]
        docs.append(doc)
    return docs


def _fill(pattern: str, random: Random) -> str:
    slots = _read("patterns.yml")["slots"]
    return _SLOT.sub(lambda slot: random.choice(slots[slot[1]].split(", ")), pattern)
