"""Model-written training text: `judged.yml`, and what `patterns.yml` and `implied.yml` make."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import yaml
from spacy.lang.en.stop_words import STOP_WORDS
from spacy.language import Language
from spacy.tokens import Doc

from ...teachers import word_valences
from ...texts import tokenize

Judged = tuple[str, float]  # a clause and its polarity

_CHOICE = re.compile(r"\(([^()]*)\)")
_SLOT = re.compile(r"\{(\w+)\}")
_REAL_NOUNS = {
    "thing": r"\b[Tt]he ([a-z]{3,}) (?:is|was)\b",
    "things": r"\b[Tt]he ([a-z]{3,}s) (?:are|were)\b",
    "use": r"\bfor my ([a-z]{3,})[.,]",
}
_SIMPLE_SENTENCE = re.compile(
    r"(The|It|I|They|This)( (?!(to|that|and|so|as|I|it|they|you|what|how|\w+ing)\b)[a-z']+){2,7}\."
)
_SPLIT_FURTHER = re.compile("think|wish|{happy}|{angry}")  # as the treebanks would split them
_JOINTS = [", ", ", ", ", ", ", ", " ", " ", " ", "{happy} ", "{angry}", "; "]


@cache
def _read(name: str) -> dict[Any, Any]:
    return yaml.safe_load(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def judged_clauses() -> list[Judged]:
    groups = _read("judged.yml").items()
    return [(text.strip(), polarity) for polarity, texts in groups for text in texts.split("|")]


class Patterns:
    """Fills the patterns. Half of the nouns come from real clauses, if it is given some, so that a
    model cannot tell the patterns from real text by their nouns."""

    def __init__(self, real_clauses: Sequence[str] = (), seed: int = 0):
        self._patterns = _read("patterns.yml")
        self._slots = {name: words.split(", ") for name, words in self._patterns["slots"].items()}
        self._random = Random(seed)
        text, valences = "\n".join(real_clauses), word_valences()
        self._real = {
            slot: sorted(set(re.findall(context, text)) - STOP_WORDS - valences.keys())
            for slot, context in _REAL_NOUNS.items()
        }
        self._sentences = [
            clause[0].lower() + clause[1:-1] if not clause.startswith("I ") else clause[:-1]
            for clause in real_clauses
            if _SIMPLE_SENTENCE.fullmatch(clause)
        ]

    def clauses(self, count: int) -> list[Judged]:
        """With repeats, or a pattern that has few fillings would hardly be taught."""
        random = self._random
        kinds = [
            self._patterns["phrases"],
            self._patterns["clauses"],
            *_read("implied.yml").values(),
        ]
        choices = [choice for kind in kinds for choice in kind.items()]
        clauses = []
        for pattern, polarity in random.choices(choices, k=count):
            pattern = _CHOICE.sub(lambda choice: random.choice(choice[1].split("|")), pattern)
            if abs(polarity) > 0.3 and random.random() < 0.05:
                pattern += " {happy}" if polarity > 0 else " {angry}"
            clauses.append((self.fill(pattern), polarity))
        return clauses

    def run_on_docs(self, nlp: Language, count: int) -> list[Doc]:
        """Phrases and short clauses, joined in the careless ways that reviewers join them."""
        random = self._random
        clauses = [p for p in self._patterns["clauses"] if not _SPLIT_FURTHER.search(p)]
        scored = list(self._patterns["phrases"])
        phrases = scored + 2 * scored[:6] + self._patterns["unscored"]
        docs = []
        for _ in range(count):
            joint = random.choice(_JOINTS)
            verbless = random.choice([0.1, 0.6, 1])
            text, starts = "", []
            for i in range(random.randint(2, 5)):
                kind = random.choice([clauses, self._sentences or clauses])
                part = self.fill(random.choice(phrases if random.random() < verbless else kind))
                if i and random.random() < 0.3 * (1 - verbless):
                    part = f"but {part}"
                elif random.random() < (0.12 if i else 0.75):
                    part = part[0].upper() + part[1:]
                text += self.fill(joint) if i else ""
                starts.append(len(text))
                text += part
            doc = tokenize(nlp, text + random.choice([".", ".", "!", ""]))
            doc.spans["edus"] = [doc[t.i : t.i + 1] for t in doc if t.idx in starts]
            docs.append(doc)
        return docs

    def adjectives(self) -> set[str]:
        return {word for slot in ("good", "bad", "sided", "very") for word in self._slots[slot]}

    def fill(self, pattern: str) -> str:
        def word(slot: re.Match) -> str:
            real = self._real.get(slot[1]) if self._random.random() < 0.5 else None
            return self._random.choice(real or self._slots[slot[1]])

        return _SLOT.sub(word, pattern)
