"""From a cell to the words that a reviewer wrote.

Every review passes through here, so each pattern runs only after a cheap test says it may match.
"""

import html
import re
import unicodedata
from functools import partial

_ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[a-zA-Z][a-zA-Z0-9]{1,30});")
# Only real tags go: reviewers also write "<3", "<sigh>" and "a<b and c>d".
_ATTRIBUTES = r"(?:(?:\s+[a-z][\w:-]{0,40}){1,3}=[^<>]{0,2000})?\s{0,9}/?>"
_BLOCKS = "br|p|div|li|ul|ol|h[1-6]|hr|tr|td|th|table|tbody|blockquote|pre|section|html|body"
_INLINE = "a|b|i|u|s|em|strong|span|font|img|small|big|sub|sup|mark|code|input|video|iframe|svg"
_TAG = re.compile(rf"</?(?:({_BLOCKS})|({_INLINE}|script|style)){_ATTRIBUTES}", re.I)
_CLOSING_TAG = re.compile(r"</(\w+)")
_NEVER_CLOSED = ("br", "p", "li", "hr", "div")
_UNSEEN = re.compile(r"<(script|style)\b[^<>]{0,200}>[^<]*</\1>|<!--[^<>]*-->", re.I)
_CODE_BLOCKS = r"h[1-6]|list|olist|\*|li|ul|ol|quote|code|table|tr|td|th|hr|p|center"
_CODE_INLINE = "b|i|u|s|strike|spoiler|url|noparse|color|size|font"
_BBCODE_MEDIA = re.compile(r"\[(img|previewyoutube|video)\b[^\[\]]{0,300}\][^\[\]]*\[/\1\]", re.I)
_BBCODE_BLOCK = re.compile(rf"\[/?(?:{_CODE_BLOCKS})(?:=[^\[\]]{{0,300}})?\]", re.I)
_BBCODE_INLINE = re.compile(rf"\[/?(?:{_CODE_INLINE})(?:=[^\[\]]{{0,2000}})?\]", re.I)
# Colour codes, controls, direction overrides and invisible spaces. Emoji keep their joiners.
_INVISIBLE = re.compile(
    "\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069"
    "\ufeff\ufffe\uffff\ud800-\udfff]"
)
_VENDOR = (
    "(?:owner|seller|manager|management|developer|hotel|property|business|company|vendor"
    "|manufacturer|store)"
)
# Customers write "Seller response: none" too, so only a site's own wording, on a line of its own,
# or a vendor's greeting after it shows that the rest is not theirs.
_FROM = rf"(?:response|reply) from [^\n:]{{0,60}}?{_VENDOR}"
_WHEN = r"(?:[ ,(]+(?:at [^\n:]{1,80}|[^\n:]{0,20}(?:ago|\d{4})\)?))?"
_GREETING = (
    r"(?:thanks?|dear|hi|hello|sorry"
    r"|we(?: are|'re) (?:\w+ )?(?:sorry|glad)|(?:we )?apolog\w+)\b"
)
_REPLY = (
    rf"(?ims)(?:^{_FROM}{_WHEN}(?::|\n)"
    rf"|(?:^|(?<=[.!?] ))(?:{_FROM}|{_VENDOR}(?:'s)? (?:response|reply)){_WHEN}[:.]?\s{_GREETING}).*"
)
_DEBRIS = [
    (cue, re.compile(pattern), replacement)
    for cue, pattern, replacement in [
        ("The media", r"The media could not be loaded\.?", ""),
        ("HTML5", r"Your browser does not support HTML5 video\.?", ""),
        ("[[", r"\[\[(?:VIDEOID|ASIN):\w+ ?([^\[\]]{0,300})\]\]", r"\1"),
        ("was collected", r"[\[(]?This review was collected as part of a promotion\.?[\])]?", ""),
        # The original stands before the translation, or after it.
        ("by Google)", r"(?s)\A.*?\(Translated by Google\)(?=\s*[^\s(])|\(Original\).*", ""),
        ("by Google)", r"\(Translated by Google\)", ""),
        ("erified", r"(?i)\A\W{0,4}(?:\w+ )?(?:un)?verified(?: \w+)? ?\|", ""),
        ("hosted on G2", r"Review collected by and hosted on G2\.com\.?", ""),
        (
            "found this",
            r"\b(?:[\d,]{1,9} people|(?:One|1) person) found this (?:review )?helpful\.?",
            "",
        ),
        ("Report", r"(?m)^(?:Helpful\s)?Report(?: abuse)?$", ""),
        ("Verified Purchase", r"(?m)^Verified Purchase$", ""),
        ("Reviewed in", r"(?m)^Reviewed in .{2,40} on .{4,16}\d{4}$", ""),
        ("_x000D_", "_x000D_", "\n"),
        ("espon", _REPLY, ""),
        ("eply", _REPLY, ""),
    ]
]
# What a platform posts in place of a review.
_MAX_NOTICE_CHARS = 200
_NOTICE = re.compile(
    r"\A(?:[^.\n]*\.\s){0,2}?This is an automat(?:ed|ic) (?:post|posting|message|review)\.?\Z"
    r"|\A[\[(]?(?:(?:The|This) (?:user|customer|guest|buyer|reviewer) (?:did ?n.t (?:write|leave)"
    r"|only left|left only|has left (?:just|only)|left no)(?: an?y?)? (?:written )?"
    r"(?:review|comment|rating|feedback)[^.]*"
    r"|This (?:review|comment) (?:was|has been) (?:removed|hidden|deleted)[^.]*"
    r"|(?:\w+ )?automat(?:ed|ic) (?:positive )?feedback|Rating only)[.\])]*\Z",
    re.I,
)
_LINK_ENDINGS = (
    *("Read more", "Read More", "READ MORE", "Read less", "Show more", "Show less", "See more"),
    *("Full Review", "… More", "…More", "...More"),
)
_STAR_TITLE = re.compile(
    r"(?:one|two|three|four|five|[1-5])[ -]?stars?[.!]*$|\d(?:[.,]\d)? out of 5 stars\s*|[★☆⭐ ]+$",
    re.I,
)
_NOT_WORD = re.compile(r"\W+")


def clean_text(text: str) -> str:
    """Without markup or page debris, with single spaces and single line breaks."""
    if "&" in text:
        for _ in range(2):  # exports often escape what was already escaped
            text = _ENTITY.sub(_unescape, text)
    if "<" in text:
        closed = {*_NEVER_CLOSED, *_CLOSING_TAG.findall(text.lower())}
        text = _TAG.sub(partial(_replace_tag, closed), _UNSEEN.sub("", text))
    if "[/" in text or "[*]" in text:
        text = _BBCODE_INLINE.sub("", _BBCODE_BLOCK.sub("\n", _BBCODE_MEDIA.sub("", text)))
    text = tidy(text)
    if len(text) < _MAX_NOTICE_CHARS and _NOTICE.match(text):
        return ""
    for cue, pattern, replacement in _DEBRIS:
        if cue in text:
            text = tidy(pattern.sub(replacement, text))
    if text.endswith(_LINK_ENDINGS):
        ending = next(ending for ending in _LINK_ENDINGS if text.endswith(ending))
        text = text.removesuffix(ending).rstrip()
    return text


def tidy(text: str) -> str:
    """With one spelling for each accent, space and line break, and nothing invisible."""
    if not text.isprintable():
        lines = (" ".join(line.split()) for line in _INVISIBLE.sub("", text).splitlines())
        text = "\n".join(filter(None, lines))
    elif "  " in text:
        text = " ".join(text.split())
    return unicodedata.normalize("NFC", text.strip())


def clean_title(title: str, body: str) -> str:
    """A cleaned title, unless it only gives the stars or repeats the start of the body."""
    if stars := _STAR_TITLE.match(title):
        title = title[stars.end() :]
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
    name, around = (
        (tag[1] or tag[2]).lower(),
        f" {tag.string[max(tag.start() - 1, 0) : tag.end() + 1]} ",
    )
    if name not in closed and re.search(r"[\s(\"'`]<\w+>[\s.,)\"'`]", around):
        return tag[0]
    return "\n" if tag[1] else ""


def _unescape(entity: re.Match[str]) -> str:
    # `html.unescape` alone would read the "&not" of "&nothing;" as an entity.
    plain = html.unescape(entity[0])
    return entity[0] if len(plain) > 2 else plain
