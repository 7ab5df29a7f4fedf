"""The columns named by --by and --keep."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from ..errors import OposumError
from ..findings.segments import MAX_VALUES
from ..reviews.collection import Reviews
from ..reviews.records import ReadOptions

Names = str | Sequence[str] | None


class KeptColumns(NamedTuple):
    """Each column once, however often and in whatever spelling it was named."""

    names: list[str]
    by: list[str]  # the first of `names`
    places: list[int]  # of each name in a review's `kept`

    def cells(self, kept: Sequence[str]) -> list[str]:
        return [kept[place] for place in self.places]


def also_keeping(options: ReadOptions, by: Names) -> ReadOptions:
    return replace(options, keep=[*_listed(by), *_listed(options.keep)]) if by else options


@contextmanager
def blaming_by(by: Names) -> Iterator[None]:
    """The reader knows the columns of --by as those of --keep, and would name that flag."""
    try:
        yield
    except OposumError as error:
        for name in _listed(by):
            if (blamed := f"{str(name)!r} for --keep") in str(error):
                raise OposumError(str(error).replace(blamed, f"{str(name)!r} for --by")) from None
        raise


def kept_columns(reviews: Reviews, by: Names) -> KeptColumns:
    """Of reviews that were read with `also_keeping`."""
    read = reviews.kept_columns
    names = list(dict.fromkeys(read))
    kept = KeptColumns(
        names, list(dict.fromkeys(read[: len(_listed(by))])), list(map(read.index, names))
    )
    values: list[set[str]] = [set() for _ in kept.by]
    for review in reviews if values else ():
        for name, seen, cell in zip(kept.by, values, kept.cells(review.kept), strict=False):
            seen.add(cell)
            if len(seen) > MAX_VALUES:
                raise OposumError(
                    f"--by compares up to {MAX_VALUES:,} values, and {name!r} has more. "
                    "To have it in opinions.csv, pass it to --keep."
                )
    return kept


def _listed(names: Names) -> list[str]:
    listed = [names] if isinstance(names, str | int) else names or []
    return [name for name in listed if str(name).lower() != "none"]
