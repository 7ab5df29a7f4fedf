"""Text that a site adds to many reviews, such as footers and disclosures, found by its repetition.

Many people also give one opinion in the same words. So the less sets a repeated sentence apart from
what customers write, the more of the reviews it must stand in.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence

from ..values.phrases import pattern

_PIECE = re.compile(r"[\[(*][^\[\]()*\n]{10,300}[\])*]\.?|\S(?:[^\n.!?]|[.!?](?![\s\[(]))*[.!?]*")
_WORD = re.compile(r"[^\W\d_]+")
_MIN_REVIEWS = 4  # each with other words beside it
_MAX_CHARS = 2000  # of a cell that are looked at, from each end


def find_boilerplate(texts: Sequence[str]) -> dict[str, str]:
    """From one column's cleaned cells: the words of each such piece, and one spelling of it."""
    spellings: dict[str, list[tuple[str, bool]]] = defaultdict(list)  # and whether it fills a line
    reviews = set()
    for text in texts:
        text = text if len(text) < 2 * _MAX_CHARS else f"{text[:_MAX_CHARS]}\n{text[-_MAX_CHARS:]}"
        pieces = list(_pieces(text))
        reviews.add(tuple(words for words, _, _ in pieces))
        for words, start, end in pieces:
            fills_line = f"\n{text[start:end]}\n" in f"\n{text}\n"
            spellings[words].append((text[start:end], fills_line))
    holders = Counter(words for review in reviews for words in set(review))
    alone = {review[0] for review in reviews if len(review) == 1}
    varied = sum(count == 1 for count in holders.values()) > holders.total() / 4
    return {
        words: spellings[words][0][0]
        for words, count in holders.items()
        if count >= _MIN_REVIEWS
        and count >= len(reviews) * _share_needed(words, spellings[words], words in alone, varied)
    }


def _share_needed(words: str, found: list[tuple[str, bool]], alone: bool, varied: bool) -> float:
    """alone: It is some review's whole text. varied: The column's other pieces seldom repeat."""
    size, half = words.count(" ") + 1, len(found) / 2
    bracketed = sum(text[0] in "[(*" for text, _ in found) >= _MIN_REVIEWS
    if (size >= 3 and bracketed) or (size >= 4 and pattern("about_posting").search(words)):
        return 0.02
    lines = [text for text, fills_line in found if fills_line]
    # Buttons and headings have a line of their own and no full stop. "Quality: poor" is an answer.
    if not alone and sum(not re.search(r"[.!?]$|:.", line) for line in lines) > half:
        return 0.5
    if alone or size < 6 or not (varied or len(lines) > half):
        return math.inf
    return 0.15 if size >= 12 and varied else 0.6


def remove_boilerplate(text: str, boilerplate: Collection[str]) -> str:
    for words, start, end in reversed(list(_pieces(text))):
        if words in boilerplate:
            text = f"{text[:start]} {text[end:]}"
    return text


def _pieces(text: str) -> Iterator[tuple[str, int, int]]:
    """The words and place of each sentence, line without a full stop, and remark in brackets."""
    for match in _PIECE.finditer(text):
        if words := " ".join(_WORD.findall(match[0].lower())):
            yield words, *match.span()
