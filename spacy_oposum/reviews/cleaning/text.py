"""From a cell to the words that a reviewer wrote.

Every review passes through here, so each pattern runs only after a cheap test says it may match.
"""

import html
import re
import unicodedata
from functools import partial

from ..values.phrases import PHRASES

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});")
_ATTRIBUTES = r"(?:(?:\s+[a-z][\w:-]{0,40}){1,3}=[^<>]{0,2000})?\s{0,9}/?>"
_TAG = re.compile("</?(?:({html_blocks})|({html_inline}))".format(**PHRASES) + _ATTRIBUTES, re.I)
_UNSEEN = re.compile(r"<(script|style)\b[^<>]{0,200}>[^<]*</\1>|<!--[^<>]*-->", re.I)
_BBCODE = re.compile(
    rf"(?i)\[/?(?:({PHRASES['bbcode_blocks']})|{PHRASES['bbcode_inline']})(?:=[^\[\]]{{0,2000}})?\]"
    r"|\[(img|previewyoutube|video)\b[^\[\]]{0,300}\][^\[\]]*\[/\2\]"
)
# Colour codes, controls, direction overrides and invisible spaces. Emoji keep their joiners.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069"
    "\ufeff\ufffe\uffff\ud800-\udfff]"
)
_DEBRIS = {cue: re.compile(debris) for cue, debris in PHRASES["debris"].items()}
_NOTICE, _MAX_NOTICE_CHARS = re.compile(PHRASES["notice"]), 200
_LINKS, _STAR_TITLE = tuple(PHRASES["links"]), re.compile(PHRASES["star_title"])
_NOT_WORD = re.compile(r"\W+")


def clean_text(text: str) -> str:
    """Without markup or page debris, with single spaces and single line breaks."""
    if "&" in text:
        for _ in range(2):  # exports often escape what was already escaped
            text = _ENTITY.sub(_unescape, text)
    if "<" in text:
        closed = {"br", "p", "li", "hr", "div", *re.findall(r"</(\w+)", text.lower())}
        text = _TAG.sub(partial(_replace_tag, closed), _UNSEEN.sub("", text))
    if "[/" in text or "[*]" in text:
        text = _BBCODE.sub(lambda tag: "\n" if tag[1] else "", text)
    text = tidy(text.replace("_x000D_", "\n"))  # a carriage return, as xlsx spells it
    if len(text) < _MAX_NOTICE_CHARS and _NOTICE.fullmatch(text):
        return ""
    for cue, debris in _DEBRIS.items():
        if cue in text:
            text = tidy(debris.sub("", text))
    if text.endswith(_LINKS):
        text = text.removesuffix(next(filter(text.endswith, _LINKS))).rstrip()
    return text


def tidy(text: str) -> str:
    """With one spelling for each accent, space and line break, and nothing invisible."""
    one_line = text.replace("\n", " ")
    if not (printable := one_line.isprintable()):
        text = _INVISIBLE.sub("", text)
    if not printable or "  " in one_line:
        text = "\n".join(filter(None, (" ".join(line.split()) for line in text.splitlines())))
    return unicodedata.normalize("NFC", text.strip())


def clean_title(title: str, body: str) -> str:
    """A cleaned title, unless it only gives the stars or repeats the start of the body."""
    title = title[stars.end() :] if (stars := _STAR_TITLE.match(title)) else title
    words = _NOT_WORD.sub(" ", title.lower()).strip()
    if not words:
        return "" if title.isascii() or title in body else title
    if title.endswith(("...", "…")):  # an excerpt made by the site, perhaps cut within a word
        place = _NOT_WORD.sub(" ", body.lower()).strip().find(words)
        repeats = place == 0 or (place > 0 and words.count(" ") >= 3)
    else:
        opening = _NOT_WORD.sub(" ", body[: 2 * len(title) + 20].lower()).strip()
        repeats = f"{opening} ".startswith(f"{words} ")
    return "" if repeats else title


def _replace_tag(closed: set[str], tag: re.Match[str]) -> str:
    """A bare tag that stands like a word and is never closed is what the reviewer writes about."""
    around = f" {tag.string[max(tag.start() - 1, 0) : tag.end() + 1]} "
    if (tag[1] or tag[2]).lower() not in closed and re.search(r"[\s(\"']<\w+>[\s.,)\"']", around):
        return tag[0]
    return "\n" if tag[1] else ""


def _unescape(entity: re.Match[str]) -> str:
    # `html.unescape` alone would read the "&not" of "&nothing;" as an entity.
    plain = html.unescape(entity[0])
    return entity[0] if len(plain) > 2 else plain
