"""E-mail addresses and phone numbers."""

import re

from .phrases import PHRASES, pattern

_AT, _DOT = r"(?:@| ?[\[(]at[\])] ?| @ (?=[\w-]+\.com\b))", r"(?:\.| ?[\[(]dot[\])] ?)"
_DOMAIN = rf"(?!\d\.)(?:[^\W_][\w-]{{0,62}}{_DOT}){{1,8}}[^\W\d_]{{2,24}}"
_EMAIL = re.compile(rf"(?<![\w.%+-])(?:\w')?[\w.%+-]{{1,64}}{_AT}{_DOMAIN}")
_PLAIN = str.maketrans("‐‑‒–−－０１２３４５６７８９", "------0123456789")
_MANY_DIGITS = re.compile(r"[0-9０-９](?:\W{0,3}\d){6}")  # quicker to look for than a number
_NUMBER = re.compile(
    r"(?a)(?:(?<![\w+$€£¥₹])|(?<=[a-z]{3}))(?<!\w-)(?<![a-zA-Z]/)(?<!\d[.,])"
    r"(?:\((?=\+?[\d ]{1,6}\)))?(?:\+ ?)?"
    r"\d(?:(?:[ .-]|(?<![\d-]{7})/|[ -]?\((?=\d+\))|\)[ .-]?| [-/] )?\d){6,16}(?:x\d{1,5})?"
    r"(?![\w%]|[-.,:]\d|/\d(?![\d-]{6})| ?[$€£¥₹])"
)


def mask_contacts(text: str) -> str:
    """With "[email]" and "[phone]" in their place. Prices, dates and models' numbers stay."""
    if "@" in text or "at]" in text or "at)" in text:
        text = _EMAIL.sub("[email]", text)
    if not _MANY_DIGITS.search(text):
        return text
    pieces, end = [], 0
    for number in _NUMBER.finditer(text.translate(_PLAIN)):
        if size := _phone_size(number):
            pieces.append(text[end : number.start()])
            end = number.start() + size
    return "[phone]".join([*pieces, text[end:]])


def _phone_size(number: re.Match[str]) -> int:
    """How many of its characters are a phone number."""
    is_phone, links = pattern("phone").fullmatch, re.compile(PHRASES["linking"])

    def follows(key: str) -> bool:
        cues = pattern(key).finditer(number.string, max(number.start() - 40, 0), number.start())
        return any(links.fullmatch(number.string, cue.end(), number.start()) for cue in cues)

    coded = number.string.endswith("#", 0, number.start()) and not follows("before_phone")
    coded = "+" not in number[0] and (coded or follows("before_code"))
    if coded or pattern("no_phone").fullmatch(number[0]):
        return 0
    start, _, end = number[0].rpartition(" ")
    if len(end) == 1 and is_phone(start):  # "202-555-0101 3 times"
        return len(start)
    return len(number[0]) if is_phone(number[0]) or follows("before_phone") else 0
