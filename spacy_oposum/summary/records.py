"""What goes into a summary and what comes out."""

from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

GENERAL = "general"
POSITIVE, NEUTRAL, NEGATIVE = "positive", "neutral", "negative"
SENTIMENTS = {1: POSITIVE, 0: NEUTRAL, -1: NEGATIVE}
COMPLAINT, PRAISE, REQUEST = KINDS = ("complaint", "praise", "request")
SIGN_OF_KIND = {COMPLAINT: NEGATIVE, PRAISE: POSITIVE}


class Opinion(NamedTuple):
    """One scored clause. `start` and `end` index its review's text."""

    start: int
    end: int
    aspects: tuple[str, ...]  # specific aspects, best first; empty for a general clause
    polarity: float
    sentiment: str
    salience: float
    targets: tuple[str, ...] = ()  # the things it names, where `opinion_spans` has run
    vector: bytes = b""  # signed bytes, for judging agreement and redundancy
    sentiments: tuple[str, ...] = ()  # one for each of `aspects`
    polarities: tuple[float, ...] = ()  # the same, from -1 to 1
    request: bool = False
    meaning: bytes = b""  # what `opinion_points` matches it by
    source: str = ""  # the column of the export that it came from
    side: int = 0  # 1 where that column asks what was liked, -1 where it asks what was not
    points: tuple[str, ...] = ()  # the ids of those that it makes, best first
    merits: tuple[int, ...] = ()  # as a quote, for each of `points`

    def signs(self) -> tuple[tuple[str, str], ...]:
        """Each aspect with its sentiment. A clause without aspects gives its own to "general"."""
        return _signs(self.aspects, self.sentiments, self.sentiment)


@lru_cache(maxsize=4096)
def _signs(
    aspects: tuple[str, ...], sentiments: tuple[str, ...], sentiment: str
) -> tuple[tuple[str, str], ...]:
    aspects = aspects or (GENERAL,)
    return tuple(zip(aspects, sentiments or (sentiment,) * len(aspects), strict=True))


class Source(NamedTuple):
    """The review that a clause came from."""

    number: int  # unique within a run, whatever way the input is split
    text: str
    stars: float | None = None  # from 1 to 5
    month: str | None = None  # "2024-03"
    file: str | None = None
    row: int | None = None
    day: int | None = None  # of the month
    id: str | None = None  # the export's own

    @property
    def date(self) -> str | None:
        """The month, with its day if there is one."""
        return f"{self.month}-{self.day:02}" if self.month and self.day else self.month


class ScoredReview(NamedTuple):
    """A review with all its clauses."""

    source: Source
    opinions: list[Opinion]
    product: str | None = None
    kept: tuple[str, ...] = ()  # its cells in the columns of --by, then in those of --keep
    repeat_of: int | None = None  # the number of the same review under an earlier product

    @property
    def is_repeat(self) -> bool:
        """Whether figures for all products have counted it already."""
        return self.repeat_of is not None

    @property
    def original(self) -> int:
        """Its own number, unless it is a repeat."""
        return self.source.number if self.repeat_of is None else self.repeat_of


@dataclass(frozen=True, slots=True)
class Quote:
    """A verbatim part of a review: a clause, joined with its neighbour if it needs it."""

    start: int
    end: int
    aspects: tuple[str, ...]
    polarity: float
    sentiment: str
    salience: float
    source: Source = field(repr=False)
    vector: bytes = field(default=b"", repr=False)

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def review(self) -> int:
        """The review's index in the group that was summarized."""
        return self.source.number


class Counts(NamedTuple):
    """Distinct reviews. One review may both praise and complain."""

    mentions: int = 0
    positive: int = 0
    negative: int = 0


@dataclass(frozen=True)
class AspectSummary:
    """What is said about one aspect. The three counts are of distinct reviews."""

    aspect: str
    mentions: int
    positive: int
    negative: int
    pros: list[Quote]  # a few quotes that do not repeat each other
    cons: list[Quote]
    praise: list[Quote] = field(repr=False)  # the evidence: one quote a review, best first, capped
    complaints: list[Quote] = field(repr=False)
    months: dict[str, Counts] = field(repr=False)
    targets: list[tuple[str, int]] = field(repr=False)  # with their reviews, commonest first
    positive_stars: float | None = None  # the mean rating of the reviews that praise it
    negative_stars: float | None = None
    stars_at_stake: float | None = None  # the rise in mean rating, were there no such complaint


class Point(NamedTuple):
    """One thing that several reviews say, with its figures in some group of reviews."""

    id: str
    kind: str  # one of KINDS
    label: str
    aspects: tuple[str, ...]
    reviews: int = 0
    share: float = 0.0
    stars: float | None = None  # the mean rating of those reviews
    stars_at_stake: float | None = None  # of complaints only
    new: bool = False  # a codebook was given, and lacked it
    quotes: tuple[Quote, ...] = ()  # only among the points of all reviews


@dataclass(frozen=True)
class Summary:
    """What a group of reviews says. `aspects` holds every specific aspect, mentioned or not."""

    reviews: int
    quotes: list[Quote]
    aspects: list[AspectSummary]
    general: AspectSummary  # clauses that fit no aspect
    opinions: int  # clauses that are not neutral
    unassigned: int  # those of them that fit no aspect
    months: dict[str, int] = field(repr=False)  # reviews a month
    points: list[Point] = field(default_factory=list)  # the most frequent first
    stars: float | None = None  # the mean rating

    @property
    def text(self) -> str:
        """One quote a line."""
        return "\n".join(" ".join(quote.text.split()) for quote in self.quotes)

    def _repr_html_(self) -> str:
        from jinja2 import StrictUndefined, Template  # spaCy imports this module when it starts

        source = Path(__file__).with_name("notebook.html.j2").read_text("utf-8")
        return Template(source, autoescape=True, undefined=StrictUndefined).render(summary=self)


class Theme(NamedTuple):
    """The main word of some points that fit no aspect, with their opinions and their labels."""

    name: str
    positive: int
    negative: int
    examples: tuple[str, ...]


class Themes(NamedTuple):
    sampled: int = 0  # the opinions that were looked at
    commonest: tuple[Theme, ...] = ()
