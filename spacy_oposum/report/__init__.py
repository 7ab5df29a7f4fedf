"""Summaries as HTML, JSON, CSV and terminal text. Nothing here writes a file."""

from .opinions_csv import CSV_HEADER, csv_header, csv_rows
from .page import html_chunks
from .records import Product, Report, Run
from .summaries_json import json_chunks
from .terminal import terminal_text

__all__ = [
    "CSV_HEADER",
    "Product",
    "Report",
    "Run",
    "csv_header",
    "csv_rows",
    "html_chunks",
    "json_chunks",
    "terminal_text",
]
