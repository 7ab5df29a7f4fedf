"""Text that a site adds to many reviews, such as footers and disclosures, found by its repetition.

Many people also give one opinion in the same words. So the less sets a repeated sentence apart from
what customers write, the more of the reviews it must stand in.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence

from ..values.phrases import pattern

# A remark in brackets, a sentence, or a line without a full stop.
_PIECE = re.compile(r"[\[(*][^\[\]()*\n]{10,300}[\])*]\.?|\S(?:[^\n.!?]+|[.!?](?![\s\[(]))*[.!?]*")
_WORD = re.compile(r"[^\W\d_]+")
_Spellings = list[tuple[str, bool]]  # each with whether it fills a line
_MIN_REVIEWS = 4  # each with other words beside it
_MAX_CHARS = 2000  # of a cell that are looked at, from each end


def find_boilerplate(texts: Sequence[str]) -> dict[str, str]:
    """From one column's cleaned cells: the words of each such piece, and one spelling of it."""
    spellings: dict[str, _Spellings] = defaultdict(list)
    reviews = set()  # each as its pieces' words
    for text in texts:
        text = text if len(text) < 2 * _MAX_CHARS else f"{text[:_MAX_CHARS]}\n{text[-_MAX_CHARS:]}"
        pieces = [(piece, words) for piece in _PIECE.findall(text) if (words := _words(piece))]
        reviews.add(tuple(words for _, words in pieces))
        lines = set(text.split("\n"))
        for piece, words in pieces:
            spellings[words].append((piece, piece in lines))
    holders = defaultdict(list)
    for number, review in enumerate(reviews):
        for words in set(review):
            holders[words].append(number)
    counts = list(map(len, holders.values()))
    varied = counts.count(1) > sum(counts) / 4
    repeated = {w: tuple(holders[w]) for w in spellings if len(holders[w]) >= _MIN_REVIEWS}
    # Sentences that always stand together are one passage, as those of a footer are.
    passages = Counter(held for words, held in repeated.items() for _ in words.split())
    alone = {repeated.get(r[0]) for r in reviews if len(set(map(repeated.get, r))) == 1}
    return {
        words: spellings[words][0][0]
        for words, held in repeated.items()
        if len(held) / len(reviews)
        >= _share_needed(words, spellings[words], passages[held], held in alone, varied)
    }


def _share_needed(words: str, found: _Spellings, passage: int, alone: bool, varied: bool) -> float:
    """passage: Its size in words. alone: It is some review's whole text. varied: Few repeat."""
    size, half = words.count(" ") + 1, len(found) / 2
    bracketed = sum(text[0] in "[(*" for text, _ in found) >= _MIN_REVIEWS
    if (size >= 3 and bracketed) or (size >= 4 and pattern("about_posting").search(words)):
        return 0.02
    lines = [text for text, fills_line in found if fills_line]
    # Buttons and headings have a line of their own and no full stop. "Quality: poor" is an answer.
    if not alone and sum(not re.search(r"[.!?]$|:.", line) for line in lines) > half:
        return 0.5
    if varied and passage >= 12 and not alone:
        return 0.02 if passage >= 20 else 0.15
    return 0.6 if size >= 6 and not alone and (varied or len(lines) > half) else math.inf


def remove_boilerplate(text: str, boilerplate: Collection[str]) -> str:
    return _PIECE.sub(lambda piece: " " if _words(piece[0]) in boilerplate else piece[0], text)


def _words(piece: str) -> str:
    return " ".join(_WORD.findall(piece.lower()))
