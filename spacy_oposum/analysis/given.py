"""What the user says to count: aspects, points, and a sheet that checks them."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..codebook import Codebook, CodebookSource, load_codebook
from ..seeds import Seeds, SeedSource, load_seeds, preset_names
from ..training.sheets.points import saved_codebook
from ..training.sheets.reading import Sheet, read_sheet, saved_seeds


class Given(NamedTuple):
    seeds: Seeds | None
    seeds_origin: str  # one sentence
    codebook: Codebook | None  # with the points of --point
    known: set[str] | None  # the ids in the codebook as it was given
    sheet: Sheet | None
    own_pipeline: bool  # which keeps its aspects, unless there are `seeds`

    def or_pipelines(self, codebook: Codebook | None) -> "Given":
        """With the pipeline's own codebook, unless another was given."""
        if codebook is None or self.known is not None:
            return self
        named = self.codebook.points.values() if self.codebook else ()
        points = codebook.with_named(f"{entry.kind}: {entry.label}" for entry in named)
        return self._replace(codebook=points, known=set(codebook.points))


def read_given(
    aspects: SeedSource | None,
    codebook: CodebookSource | None,
    point: str | Sequence[str] | None,
    checked: str | Path | None,
    *,
    own_pipeline: bool,
) -> Given:
    """Aspects come from `aspects`, or else the codebook, or else what lies beside the sheet."""
    sheet = None if checked is None else read_sheet(Path(checked))
    if codebook is None and sheet:
        codebook = saved_codebook(sheet)
    points = None if codebook is None else load_codebook(codebook)
    known = set(points.points) if points else None
    if point:
        points = (points or Codebook()).with_named(point)
    if aspects is None and points and points.aspects:
        aspects, origin = points.aspects, "Aspects come from the codebook."
    else:
        if aspects is None and sheet and not own_pipeline:
            aspects = saved_seeds(sheet)
        origin = _origin(aspects)
    seeds = None if aspects is None else load_seeds(aspects)
    return Given(seeds, origin, points, known, sheet, own_pipeline)


def _origin(aspects: SeedSource | None) -> str:
    if aspects is None:
        return "Aspects are the pipeline's own."
    if not isinstance(aspects, str | os.PathLike):
        return "Aspects come from the given seeds."
    if str(aspects).lower() in preset_names():
        return f"Aspects come from the preset {str(aspects).lower()}."
    return f"Aspects come from {Path(aspects).name}."
