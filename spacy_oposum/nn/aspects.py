"""Moved."""

from .seeds import SeedMatrices  # noqa: F401
