"""The most that is read. docs/reading.md states these for users."""

SAMPLE_RECORDS = 1000  # by which the columns are chosen
MAX_REVIEW_CHARS = 100_000
MAX_RECORD_CHARS = 5_000_000
MAX_RECORD_LINES = 5_000  # of one CSV record; also bounds the search for a closing quote
MAX_BLANK_LINES = 2_000_000  # in a row; a spreadsheet may save a million empty rows
MAX_UNBROKEN_CHARS = 100_000_000  # of one line, a run of blank ones, or a JSON object around all
MAX_JSON_DEPTH = 100
MAX_UNZIPPED_BYTES = 2_000_000_000  # of a workbook or a zip file
MAX_SHEET_CELLS = 30_000_000  # rows times columns; each takes 32 bytes, filled or not
MAX_SHEET_TEXT_BYTES = 1_000_000_000  # a text that is stored once is copied to each of its cells
PARQUET_BATCH_ROWS, MAX_PARQUET_BATCH_BYTES = 1000, 100_000_000
