"""E-mail addresses and phone numbers."""

import re

from .phrases import pattern

_EMAIL = re.compile(r"(?<![\w.%+-])[\w.%+-]{1,64}@(?:[^\W_][\w-]{0,62}\.){1,8}[^\W\d_]{2,24}")
_MANY_DIGITS = re.compile(r"\d(?:[ ().\-–/]{0,3}\d){6}")  # quicker to look for than a number
_NUMBER = re.compile(
    r"(?a)(?:(?<![\w+$€£¥₹#])|(?<=[a-z]{3}))(?<!\w[-/])(?<!\d[.,])"
    r"(?:\((?=\+?[\d ]{1,6}\)))?(?:\+ ?)?"
    r"\d(?:(?:[ .\-–/]|[ -]?\((?=\d+\))|\)[ .-]?| [-/] )?\d){6,16}(?![\w%]|[-.,/:]\d| ?[$€£¥₹])"
)
# With a country's code, an area's in brackets, a trunk prefix, or grouped as phone numbers are.
_PHONE = re.compile(
    r"\(?\+.{8,}|(?:1[ -]?)?\(\d{2,5}\).{7,}|0\d(?:\D{0,3}\d){7,}|1[3-9]\d{9}|[6-9]\d{4}[ -]\d{5}"
    r"|(?:1[ .-]?)?[2-9]\d\d[ .–-]?\d{3}[ .–-]?\d{4}|[6-9]\d\d(?:(?: \d\d){3}|(?: (?!000)\d{3}){2})"
)
_DATE = re.compile(
    r"(?:\d\d?([-./])\d\d?\1(?:\d\d){1,2}|\d{4}([-./])\d\d?\2\d\d?)(?: |-\d\d?[./]|$)"
    r"|\d\d?/\d\d?/|0+$"
)
_LINKING = re.compile(r"(?:\W+(?:is|was|me|us|them|him|her|on|at|to|number|no|nr|id))*\W*", re.I)


def mask_contacts(text: str) -> str:
    """With "[email]" and "[phone]" in their place. Prices, dates and models' numbers stay."""
    if "@" in text:
        text = _EMAIL.sub("[email]", text)
    return _NUMBER.sub(_mask_phone, text) if _MANY_DIGITS.search(text) else text


def _mask_phone(number: re.Match[str]) -> str:
    def follows(key: str) -> bool:
        cues = pattern(key).finditer(number.string, max(number.start() - 40, 0), number.start())
        return any(_LINKING.fullmatch(number.string, cue.end(), number.start()) for cue in cues)

    if "+" not in number[0] and (_DATE.match(number[0]) or follows("before_code")):
        return number[0]
    start, _, end = number[0].rpartition(" ")
    if len(end) == 1 and _PHONE.fullmatch(start):  # "202-555-0101 3 times"
        return f"[phone] {end}"
    return "[phone]" if _PHONE.fullmatch(number[0]) or follows("before_phone") else number[0]
