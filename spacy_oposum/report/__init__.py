"""A run's results as HTML, JSON, CSV, a workbook, DataFrames and terminal text."""

from .page import html_chunks
from .records import Product, Report, Run
from .summaries_json import json_chunks
from .terminal import terminal_text
from .workbook import write_workbook

__all__ = [
    "Product",
    "Report",
    "Run",
    "html_chunks",
    "json_chunks",
    "terminal_text",
    "write_workbook",
]
