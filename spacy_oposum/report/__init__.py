"""A run's results as HTML, JSON, CSV, a workbook, DataFrames and terminal text."""

from .terminal import terminal_text as terminal_text
