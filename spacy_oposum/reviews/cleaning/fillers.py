"""What people type into a box when they have nothing to put in it."""

import re

from ..values.names import word_set

_BLANK = re.compile(
    r"\W*(?:no (?:negatives?|positives?|comments?|review|text|title|opinion|idea|answer)"
    r"|nothing|none|nil|n\W?a|nada|not applicable|(?:i )?(?:don\W?t|do not) know|idk|(?:not |un)sure"
    r"|(?:prefer|rather) not (?:to )?(?:say|answer)|(?:see|same as|as) (?:above|before|previous)"
    r"(?: answer| question| comment)?|(?:\w+n\W?t used it enough|too (?:soon|early)) to (?:say|tell)"
    r"|keine? (?:angabe|kommentar)|sin comentarios?|pas de commentaires?|geen mening"
    r"|\[deleted\]|\[removed\]|there are no comments available for this review)\W*|[-._?/*\s]+",
    re.I,
)
# A cell of another column that slipped into this one: a number, a time, a link or an id.
_STRAY = re.compile(r"[\d.,]+|\d{4}-\d\d-\d\d[\d:.TZ +-]*|https?://\S+|(?=.*\d)[\w=+/-]{16,}", re.A)
_NOTHING = word_set(
    "nope nothing nothin none nil no not na zero cant cannot couldnt dont didnt havent wasnt "
    "nada ninguno ninguna res cap ezer rien nichts niente nulla niets"
)
_PADDING = word_set(
    "a about absolutely actually all any anything applicable are as at be can come comes comment "
    "comments could did especially far find for found had have here honestly i in is it "
    "me mention mind moment much my n now of one our particular point quite real "
    "really report s say significant so special specific t that the there thing things think "
    "this to us was we were whatsoever with worth yet add note else major currently would ive "
    "thanks thank you experienced encountered noticed springs recall "
    "mentioning noting en de que à a"
)
_FAULTS = word_set(
    "drawback drawbacks suggestion suggestions improvement improvements "
    "bad complain complaint complaints con cons dislike disliked dislikes downside downsides fault "
    "faults improve issue issues negative negatives problem problems wrong malo destacar dire "
    "signaler queja quejas"
)
_ALL_WELL = re.compile(
    r"\b(?:(?:everything|all|it) (?:was |is |s )?(?:just |very |really )?"
    r"(?:good|great|fine|ok|okay|perfect|excellent|wonderful|lovely|amazing)"
    r"|(?:liked|loved|enjoyed|like|love) (?:everything|it all)"
    r"|(?:todo|tot) (?:bien|bé|perfecto|perfecte|correcto|correcte))\b"
)
_NOT_LIKED = re.compile(r"\b(nothing|anything)( \w+)?( \w+)? (?:not to|did ?n[o ]?t|not) like\b")
_ABOUT_IT = re.compile(
    r"\b(?:about|with|in|at|during|of) (?:the|this|our|my) (?:hotel|place|product|stay|app)\b"
    r"|\b(?:at this (?:time|stage)|right now|(?:would|id|to) (?:change|suggest))\b"
)
_NO_ANSWER = re.compile(
    r"\W*(?:absolutely |really )?(?:nothing|none|nope|no|not)"
    r"(?:,? (?:at all|very|much|a lot|really|special|in particular|to (?:say|add|note|like)|else"
    r"|more|further|thanks|thank you|so far|comes to mind|at (?:this time|the moment)"
    r"|(?:that )?i can think of|that.?s (?:all|it)))*\W*",
    re.I,
)
_EXCEPTION = re.compile(
    r"\b(?:but|except|apart from|other than|(?:al)?though|maybe|perhaps|only|just the)\b", re.I
)
_CONTENT = re.compile(
    r"\bnothing (?:\w+ )?to (?:add|suggest|improve|change)\b|\bkeep (?:it up|up the)\b"
    r"|^no (?:suggestions?|complaints?)\b"
    r"|^(?:all (?:of )?the \w+|everything) (?:was|were|went|ran)\b",
    re.I,
)
_BREAK = re.compile(r"[.,;:!\n]+\s*|\s-\s|\s(?=(?:but|except|apart from|other than)\b)", re.I)


def is_blank(text: str) -> bool:
    """Whether a whole cell only says that it is empty, or holds no words."""
    return bool((len(text) < 60 and _BLANK.fullmatch(text)) or _STRAY.fullmatch(text))


def is_no_answer(answer: str) -> bool:
    """Whether it only says that there was nothing to like, or nothing to add."""
    return len(answer) < 60 and _NO_ANSWER.fullmatch(answer) is not None


def opens_with_exception(rest: str) -> bool:
    """Whether what follows "Nothing" takes it back, as "except the lift" does."""
    return _EXCEPTION.match(rest) is not None


def is_content(suggestion: str) -> bool:
    """Whether an answer about what to change declines to name anything, as "Keep it up" does."""
    return _CONTENT.search(suggestion) is not None and not _EXCEPTION.search(suggestion)


def drop_non_complaints(disliked: str) -> str:
    """A "disliked" answer without its opening "nothing really" or "can't think of anything"."""
    while disliked:
        if _is_filler(disliked):
            return ""
        first = _BREAK.search(disliked, 0, 120)
        if first is None or not _is_filler(disliked[: first.start()]):
            break
        disliked = disliked[first.end() :]
    return disliked


def _is_filler(text: str) -> bool:
    """Says "nothing" or "all was well", and names nothing. "Nothing worked" is a complaint."""
    if len(text) > 120:
        return False
    text = " ".join(re.findall(r"\w+", re.sub("['’]", "", text.lower())))
    text = re.sub(r"\b(can|couldn|don|didn|haven|wasn) t\b", r"\1t", text)
    if re.match(r"(?:\w+ )*?(?:not|didnt|dont) (?:all|everything|like|love)\b", text):
        text = _NOT_LIKED.sub(r"\1", text)
    else:
        text = _ALL_WELL.sub("nothing", _NOT_LIKED.sub(r"\1", text))
    words = set(_ABOUT_IT.sub("", text).split())
    rest = words - _PADDING - _FAULTS
    if rest == {"not"} and not words & (_FAULTS | {"much", "really", "applicable", "thing"}):
        return False  # "not for me", "not worth it"
    return text == "n a" or (bool(rest) and rest <= _NOTHING)
