"""E-mail addresses and phone numbers."""

import re

_EMAIL = re.compile(r"(?<![\w.%+-])[\w.%+-]{1,64}@(?:[^\W_][\w-]{0,62}\.){1,8}[^\W\d_]{2,24}")
_MANY_DIGITS = re.compile(r"\d(?:[ ().\-–/]{0,3}\d){6}")  # quicker to look for than a number
_NUMBER = re.compile(
    r"(?<![\w+$€£¥₹#])(?<!\w[-/])(?<!\d[.,])"
    r"\(?(?:\+ ?)?\d(?:(?:[ .\-–/]|[ -]?\(|\)[ .-]?| [-/] )?\d){6,16}(?![\w%]|[-.,/:]\d| ?[$€£¥₹])"
)
# With a country's code, an area's in brackets, a trunk prefix, or grouped as phone numbers are.
_PHONE = re.compile(
    r"\(?\+.{8,}|(?:1[ -]?)?\(\d{2,5}\).{7,}|0(?:\d\D{0,3}\d)(?:\D{0,3}\d){6,}|1[3-9]\d{9}"
    r"|(?:1[ .-]?)?[2-9]\d\d[ .–-]?\d{3}[ .–-]?\d{4}|[6-9]\d{4}[ -]\d{5}"
    r"|[6-9]\d\d(?:(?: \d\d){3}|(?:[ -](?!000)\d{3}){2})"
)
_DATE = re.compile(
    r"(?<![\d.-])(?:\d\d?([-./])\d\d?\1(?:\d\d){1,2}|\d{4}([-./])\d\d?\2\d\d?)(?![\d./]|-\d\d-)"
)
_CUE = r"\b(?:{})\b(?:\W+(?:is|was|me|us|them|him|her|on|at|to|number|no|nr|id))*\W*\Z"
_AFTER_CALL = re.compile(
    _CUE.format(
        r"call\w*|tel|(?:tele)?phone (?:number|no)|ph|mob|cell|whatsapp|text|contact|ring|rang"
        r"|reach|dial\w*|fax|my number|tel[eé]fono?|téléphone|tél|telefoon|móvil|handy|ll[aá]m\w+|bel"
    ),
    re.I,
)
_AFTER_CODE = re.compile(
    _CUE.format(
        r"order|model|version|v|build|firmware|serial|part|item|sku|isbn|ean|upc|error|code|ref\w*"
        r"|invoice|ticket|booking|tracking|rs|inr|usd|eur|idr|rp|paid|costs?|price"
    ),
    re.I,
)


def mask_contacts(text: str) -> str:
    """With "[email]" and "[phone]" in their place. Prices, dates and models' numbers stay."""
    if "@" in text:
        text = _EMAIL.sub("[email]", text)
    return _NUMBER.sub(_mask_phone, text) if _MANY_DIGITS.search(text) else text


def _mask_phone(match: re.Match[str]) -> str:
    # A bracket that stays open is the sentence's.
    opening = "(" if match[0].startswith("(") and ")" not in match[0] else ""
    number = match[0].removeprefix(opening)
    before = match.string[max(match.start() - 40, 0) : match.start()]
    if "+" not in number and (_DATE.match(number) or _AFTER_CODE.search(before)):
        return match[0]
    if _PHONE.fullmatch(number) or _AFTER_CALL.search(before):
        return f"{opening}[phone]"
    # It may run on into the next number, as in "202-555-0101 3 times".
    start, _, end = number.rpartition(" ")
    return f"{opening}[phone] {end}" if _PHONE.fullmatch(start) else match[0]
