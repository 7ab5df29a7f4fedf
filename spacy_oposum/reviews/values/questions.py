"""What a column's name says when it is a survey's question. Only English is read closely."""

import re
from functools import lru_cache

from .names import meaning, word_meanings

_OPENING = re.compile(
    r"(?:what|how|why|which|please|tell|describe|any|anything|is there|do you|did you|would you"
    r"|i would|i d|if you|on a scale|in your|one thing|rate (?:the|your|our)) "
    r"|(?:additional|other|further|final) (?:comment|feedback|remark|thought)"
)
_CODE = re.compile(r"(?:q|qid|question) ?\d+(?: \w+){0,2}")
_MIN_WORDS = 7  # no export names a field at such length
_OPEN = re.compile(
    r"\b(?:why|reasons?|tell(?! us about yourself)|describe|explain|comments?|feedback|anything"
    r"|else|share|thoughts?|think|opinion|elaborate|own words|advice|recommendations?"
    r"|review|remarks?|to add|experience|expect\w*|feel|impressions?"
    r"|^what(?! (?:is|s|was|are) your| type| kind| best)|^how (?:was|were|is|did))\b"
)
_CHOICES = re.compile(r"\b(?:all that apply|(?:select|tick|choose) (?:one|all|up to))\b")
_PERSONAL = re.compile(
    r"\b(?:name|e ?mail|phone|address|postcode|contact(?:ed)?|job title|occupation|employer"
    r"|your (?:\w+ )?(?:role|job|position|company|department|age|details|health)|yourself"
    r"|hear about|medical|dietary|allerg\w+|disabilit\w+)\b"
)
_FOR_STAFF = re.compile(
    r"\b(?:(?:office|internal|staff|admin) (?:use|only)|(?:internal|agent|staff|follow up) "
    r"(?:notes?|comments?)|(?:the|this) (?:customer|caller)(?! service| support| care))\b"
)
_ENGLISH = re.compile(r"\b(?:what|how|why|which|you|your|the|any\w*|our|please|would|did|if|to)\b")
_CHANGE = re.compile(
    r"\b(?:improve|improving|improvements?|better|change|differently|missing|wish|suggestions?"
    r"|(?:like|want|love) to (?:see|have)|(?:we|us to) (?:add|fix|stop|start)|be (?:added|improved"
    r"|changed|fixed)|work on|higher (?:score|rating)|(?:do|see) less of|stop doing"
    r"|(?:would|could|can we|to) (?:have )?ma[kd]e (?:\w+ ){1,5}(?:more|even|easier)"
    r"|(?:earn|get|deserve) (?:a )?(?:10|ten|5|five))\b"
)
_BARE_WISH = re.compile(r"i (?:would|d) (?:like|love|prefer)")  # for the respondent to complete
_LIKING = (
    r"(?:liked?|likes|enjoy(?:ed)?|loved?|favou?rite|appreciated?"
    r"|(?:go|work|do)(?:ing)? (?:so )?well)"
)
_NOT_LIKING = re.compile(
    rf"\b(?:not|t|didnt|dont|least)(?: you| we)? {_LIKING}\b|\b{_LIKING}(?: \w+){{0,4}} least\b"
)
_FAULT = re.compile(
    r"\b(?:disliked?|worst|wrong|frustrat\w+|disappoint\w+|annoy\w+|problems?|issues|complaints?"
    r"|cons|drawbacks?|downsides?|weakness(?:es)?|negatives?|hate|dissatisfied|unhappy"
    r"|least (?:useful|valuable|helpful)|f[ae]ll short|let you down|bother\w*|confus\w+"
    r"|pain points?|(?:biggest|main|any) (?:challenge|concern|obstacle|difficult)\w*)\b"
)
_PRAISE = re.compile(
    rf"\b(?:{_LIKING}|best|highlights?|(?:went|did|does|doing|done|work\w*|going) well|pros"
    r"|strengths?|positives?|most (?:useful|valuable|helpful)|value (?:the )?most|impressed"
    r"|(?:keep|continue) doing)\b"
)
# These hold a word of one side, yet ask for neither.
_NO_SIDE = re.compile(
    r"\b(?:(?:would|d)(?: you)? (?:like|love)|how (?:much )?d\w+ you (?:like|enjoy)"
    r"|best (?:desc|way)\w*|(?:look|feel|felt|it|was|is)s? like|like to|problems? .{0,60}solv\w+"
    r"|(?:comments?|feedback)(?: \w+){0,2} suggestions?"
    r"|suggestions?(?: \w+){0,2} (?:comments?|feedback))\b"
)
# The likelier a question is to ask for the respondent's verdict on the whole, the earlier.
_VERDICTS = [
    re.compile(pattern)
    for pattern in (
        r"\b(?:overall|insgesamt|en general|globale?(?:ment)?|algemeen)\b",
        r"\b(?:recomm?end|nps|recomendar\w*|recommand\w+|\w*empfehl\w+|aanbevel\w+)\b",
        r"\b(?:satisf\w+|happy|experience|zufrieden\w*|tevreden\w*)\b",
        r"\b(?:rate|rating|score|stars?|scale|how (?:was|good)|out of \d+)\b"
        r"|\b(?:bewerten|valor\w+|note[rz]|beoordel\w+)\b",
        r"^how ",
    )
]
_THUMBS = re.compile(
    r"\b(?:recommend(?:s|ed|ation)?|voted up|is (?:positive|up)"
    r"|(?:are|were) you (?:satisfied|happy))\b"
)
_COUNT = re.compile(
    r"\bhow (?:many(?! stars)|much(?! d\w+ you (?:like|enjoy))|old|often|long|far)\b"
)
_SCALE = re.compile(
    r"(?<![\d.])[01](?![\d.])(?: ?(?:-|–|to|_to_|_) ?|\D{1,60}?(?=\d+ ?(?:=|being|is|means|\()))"
    r"(100|10|[3-7])\b|(?:out[ _]of[ _]|/ ?)(100|20|10|[4-7])\b"
)
_BEST_FIRST = re.compile(
    r"\b1 ?(?:=|being|is|means) ?(?:the |very |extremely )?(?:best|excellent|good|satisfied|likely)"
)


@lru_cache(maxsize=4096)
def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name[:500]).lower()))


@lru_cache(maxsize=4096)
def is_question(name: str) -> bool:
    plain = _plain(name)
    worded = _OPENING.match(plain) or name.count(" ") + 1 >= _MIN_WORDS
    return "?" in name or bool(worded or _CODE.fullmatch(plain))


def is_english(name: str) -> bool:
    return _ENGLISH.search(_plain(name)) is not None


def invites_words(name: str) -> bool:
    """As "Why?" and "Any other comments" do, and "Which branch did you visit?" does not."""
    if is_english(name):
        return _OPEN.search(_plain(name)) is not None
    return bool(meaning(name) & {"review", "feedback", "comment"})


def offers_choices(name: str) -> bool:
    """Whether it is answered by ticking, or with an amount."""
    return bool(_CHOICES.search(_plain(name)) or _COUNT.match(_plain(name)))


def is_personal(name: str) -> bool:
    """Whether it asks about the respondent."""
    foreign = not is_english(name) and meaning(name) & {"contact", "name"}
    return bool(foreign or _PERSONAL.search(_plain(name)))


def is_for_staff(name: str) -> bool:
    return _FOR_STAFF.search(_plain(name)) is not None


@lru_cache(maxsize=4096)
def asks_for_changes(name: str) -> bool:
    return bool(_CHANGE.search(_plain(name)) or _BARE_WISH.fullmatch(_plain(name)))


def side_asked(name: str) -> int:
    """1 if it asks what was liked, -1 if what was not or should change, 0 if both or neither."""
    plain = _plain(name)
    wishes = re.sub(r"\b(?:like|love) to (?=see|have)", "want to ", plain)
    plain = _NO_SIDE.sub(" ", _NOT_LIKING.sub("dislike", wishes))
    faults = _FAULT.search(plain) or _CHANGE.search(plain) or _BARE_WISH.fullmatch(wishes)
    if is_question(name) and is_english(name):
        return bool(_PRAISE.search(plain)) - bool(faults)
    words = [
        w for w in word_meanings(name) if "negation" in w or "weak" not in w or " " not in name
    ]
    said = frozenset().union(*words)
    if "disliked" in said and said & {"comment", "feedback"} and re.search("sugg?e", name, re.I):
        return 0  # "Comments or suggestions"
    liked = "liked" in said or bool(_PRAISE.search(plain))
    return -1 if liked and "negation" in said else liked - bool(faults or "disliked" in said)


def verdict_rank(name: str) -> int:
    """How plainly it asks for a rating of the whole; 0 if it asks for no rating."""
    plain = _plain(name)
    ranks = (len(_VERDICTS) - i for i, words in enumerate(_VERDICTS) if words.search(plain))
    return 0 if _COUNT.search(plain) else next(ranks, int(stated_scale(name) is not None))


def asks_for_thumbs(name: str) -> bool:
    """Whether yes and no, or 1 and 0, under this name are the reviewer's verdict."""
    return _THUMBS.search(_plain(name)) is not None


def stated_scale(name: str) -> int | None:
    """The top of "from 1 to 7", "(0 = not at all, 10 = extremely)" or "out of 10"."""
    match = _SCALE.search(name[:500].lower())
    return int(match[1] or match[2]) if match else None


def counts_down(name: str) -> bool:
    """Whether it says that 1 is the best rating."""
    return _BEST_FIRST.search(name[:500].lower()) is not None
