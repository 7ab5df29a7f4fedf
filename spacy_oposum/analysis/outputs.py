"""The output files."""

from collections.abc import Iterable
from pathlib import Path

from ..report.page import html_chunks
from ..report.records import Report
from ..report.summaries_json import json_chunks
from ..report.workbook import write_workbook

REPORT, WORKBOOK, SUMMARIES, OPINIONS, CODEBOOK = FILES = (
    "report.html",
    "report.xlsx",
    "summaries.json",
    "opinions.csv",
    "codebook.yml",
)


def write_outputs(report: Report, page_reviews: Iterable[str], folder: Path) -> None:
    for name, chunks in (
        (REPORT, html_chunks(report, page_reviews)),
        (SUMMARIES, json_chunks(report)),
        (CODEBOOK, [report.codebook.to_yaml()]),
    ):
        with (folder / name).open("w", encoding="utf-8", newline="") as file:
            file.writelines(chunks)
    report.clauses.write(folder / OPINIONS)
    write_workbook(report, folder / WORKBOOK)
