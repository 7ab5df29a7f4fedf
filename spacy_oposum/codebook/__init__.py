"""The codebook: the points that a run counts, whoever wrote them."""

from .model import Codebook, Entry
from .reading import CodebookSource, load_codebook

__all__ = ["Codebook", "CodebookSource", "Entry", "load_codebook"]
