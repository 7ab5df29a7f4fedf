"""Discourse treebanks in CoNLL-U: GUM (Zeldes 2017) and the Basque RST TreeBank (DISRPT 2023)."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

from ..files import blocks, open_corpus
from ..gold import set_clauses

OPEN_GENRES = frozenset({"academic", "court", "news", "interview", "bio", "voyage"})  # CC BY(-SA)
_NEW_DOCUMENT = re.compile(r"# newdoc[ _]id = (\S+)")


def read_edus(nlp: Language, data: Path, corpus: str, split: str) -> list[Doc]:
    """The documents of "gum" or "basque": gold tokens and clauses, and no sentences.

    Their attributes are `document` and, in GUM, `genre`.
    """
    documents: dict[str, list[tuple[str, bool, bool]]] = {}
    name = corpus
    path = data / "edu" / f"{corpus}-{split}.conllu"
    with open_corpus(path if path.exists() else path.with_suffix(".conllu.gz")) as file:
        for sentence in blocks(file):
            if match := next(filter(None, map(_NEW_DOCUMENT.match, sentence)), None):
                name = match[1]
            documents.setdefault(name, []).extend(_tokens(sentence))
    docs = []
    for name, tokens in documents.items():
        words, spaces, opens = map(list, zip(*tokens, strict=True))
        starts = [index for index, start in enumerate(opens) if start or index == 0]
        doc = Doc(nlp.vocab, words=words, spaces=spaces)
        genre = name.split("_")[1] if name.startswith("GUM_") else None
        docs.append(
            set_clauses(doc, list(pairwise([*starts, len(doc)])), document=name, genre=genre)
        )
    return docs


def _tokens(sentence: list[str]) -> Iterator[tuple[str, bool, bool]]:
    """Each word, whether a space follows it, and whether it starts a clause."""
    joined_until, joined_space = 0, True
    for line in sentence:
        if line.startswith("#"):
            continue
        index, word, *_, misc = line.split("\t")
        space = "SpaceAfter=No" not in misc
        if "-" in index:  # one written word, such as "don't", made of the next few tokens
            joined_until, joined_space = int(index.partition("-")[2]), space
        elif "." not in index:
            if int(index) <= joined_until:
                space = int(index) == joined_until and joined_space
            yield word, space, "Discourse=" in misc or "BeginSeg=Yes" in misc
