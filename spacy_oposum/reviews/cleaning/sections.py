"""Labels such as "Pros:" and "Cons:", which sites put before an answer and reviewers within one."""

import re
from itertools import groupby

from ..values.phrases import pattern

_SIDES = {"pros": 1, "liked": 1, "likes": 1, "cons": -1, "disliked": -1, "dislikes": -1}
_NAMES = (*_SIDES, "overall", "comments", "summary", "verdict")
_HEADINGS = ("pros", "cons", "advice to management")  # these need no colon on a line of their own
_LABEL = re.compile(
    rf"(?im)\b({'|'.join(_NAMES)})(?: ?:-?| [·–-])(?:\s|\Z)|^({'|'.join(_HEADINGS)})\n"
)
# Far quicker to look for than a label, since it starts from a rare mark and looks back.
_LOOKS_BACK = "|".join(f"(?<={name}.)|(?<={name} .)" for name in _NAMES + _HEADINGS)
_LABEL_END = re.compile(rf"(?is)[:·–\n-](?:{_LOOKS_BACK})")
_LOOSE_LABEL = re.compile(r"(?:\b(?i:pros?|cons?)|Pros?|Cons?) ?[:-]")
_OPENING = re.compile(r"(?:\A|\n|[.!] )\Z")
_AFTER_LIST = re.compile(r"\n(?![-+*•–]|\d[.)])")


def split_sections(text: str, column: str, side: int) -> list[tuple[str, int]]:
    """The sections of a cell without their labels, each with its side."""
    size = len(column)
    if text[size : size + 1] == ":" and text[:size].lower() == column.lower():
        text = text[size + 1 :].lstrip()
    labels = list(_LABEL.finditer(text)) if _LABEL_END.search(text) else []
    if labels and not {1, -1} <= {_side(label, 0) for label in labels}:
        # A lone label is part of its sentence, unless it opens one.
        labels = [m for m in labels if _OPENING.search(text, max(m.start() - 2, 0), m.start())]
    if not labels:
        return _denials(text, side) if ":" in text else [(text, side)]
    starts = [label.start() for label in labels] + [len(text)]
    sections = [(text[: starts[0]].rstrip(), side)]
    for label, end in zip(labels, starts[1:], strict=True):
        # A label speaks for its line and for a list below it.
        section, *after = _AFTER_LIST.split(text[label.end() : end].rstrip(), maxsplit=1)
        sections += [(section, _side(label, side)), *((a, side) for a in after)]
    # Where a label was missed, as in "slim designCons: heavy", a side would run on too far.
    return [(text, side)] if any(_LOOSE_LABEL.search(s) for s, _ in sections) else sections


def _side(label: re.Match[str], otherwise: int) -> int:
    return _SIDES.get((label[1] or label[2]).lower(), otherwise)


def _denials(text: str, side: int) -> list[tuple[str, int]]:
    """A form's line such as "Value for money: no" is a complaint, though none of its words is."""
    is_denial = pattern("denied_label").fullmatch
    lines = groupby(text.split("\n"), lambda line: -1 if is_denial(line) else side)
    return [("\n".join(group), own) for own, group in lines]
