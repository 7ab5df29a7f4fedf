import pytest

from spacy_oposum.report.records import Product, Report, Run
from spacy_oposum.summary.records import AspectSummary, Counts, Quote, Source, Summary, Themes


class Build:
    """Summaries with chosen counts, so that these tests depend on no model."""

    def __init__(self):
        self.rows = 0

    def quote(self, text, aspect, polarity, before="Bought in May. ", after=" That is all."):
        self.rows += 1
        source = Source(self.rows, before + text + after, 4.0, None, "a.csv", self.rows)
        sentiment = "positive" if polarity > 0 else "negative"
        end = len(before) + len(text)
        return Quote(len(before), end, (aspect,), polarity, sentiment, 0.5, source)

    def aspect(self, name, positive=0, negative=0, mentions=None, months=(), targets=(), **around):
        praise = [
            self.quote(f"Fine {name} {n}.", name, 0.9, **around) for n in range(positive)[:30]
        ]
        faults = [
            self.quote(f"Poor {name} {n}.", name, -0.9, **around) for n in range(negative)[:30]
        ]
        mentions = positive + negative if mentions is None else mentions
        months = {month: Counts(*counts) for month, counts in dict(months).items()}
        return AspectSummary(
            name, mentions, positive, negative, praise[:2], faults[:2], praise, faults, months,
            list(targets),
        )  # fmt: skip

    def summary(self, reviews, *aspects, months=(), unassigned=0):
        quotes = [quote for aspect in aspects for quote in aspect.pros[:1] + aspect.cons[:1]]
        opinions = unassigned + sum(aspect.positive + aspect.negative for aspect in aspects)
        general = self.aspect("general", negative=unassigned)
        return Summary(reviews, quotes, list(aspects), general, opinions, unassigned, dict(months))

    def report(self, summaries, themes=None, **run):
        run = {
            "pipeline_name": "fast",
            "pipeline_version": "1.2",
            "files": ["a.csv"],
            "analysed": sum(summary.reviews for summary in summaries.values()),
            "skipped": {"empty": 1, "duplicate": 2},
            "columns": {"text": ["body"], "title": None, "product": "sku"},
            **run,
        }
        products = [Product(key, summary) for key, summary in summaries.items()]
        totals = {
            name: sum(getattr(summary, name) for summary in summaries.values())
            for name in ("reviews", "opinions", "unassigned")
        }
        return Report(Run(**run), products, themes or Themes(), **totals)

    def shop(self):
        """A much reviewed product with dates, and one with a single review."""
        months = {"2024-11": (210, 10, 200), "2025-02": (142, 30, 112)}
        popular = self.summary(
            2140,
            self.aspect("battery", 40, 312, months=months, targets=[("charger", 12)]),
            self.aspect("sound", 900, 3),
            self.aspect("price", mentions=4),
            self.aspect("zip"),
            months={"2024-11": 1000, "2025-02": 1140},
            unassigned=45,
        )
        others = [self.aspect(name) for name in ("battery", "sound", "price")]
        lone = self.summary(1, *others, self.aspect("zip", negative=1))
        return self.report({"Lone": lone, "Café Pod": popular})

    def catalogue(self, products):
        """Item N has 100 - N / 10 reviews and N % 50 complaints about its battery."""
        return self.report(
            {
                f"Item {n:04}": self.summary(
                    100 - n // 10, self.aspect("battery", 9, n % 50), self.aspect("sound", 20)
                )
                for n in range(1, products + 1)
            }
        )


@pytest.fixture(scope="session")
def build():
    return Build()
