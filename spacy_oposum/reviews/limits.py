"""The most that is read. docs/reading.md states these for users."""

MAX_REVIEW_CHARS = 100_000
MAX_RECORD_CHARS = 5_000_000
MAX_RECORD_LINES = 5_000  # of one CSV record; also bounds the search for a closing quote
SAMPLE_RECORDS = 1000  # by which the columns are chosen
MAX_JSON_DEPTH = 100
MAX_JSON_OBJECT_CHARS = 100_000_000  # an object that wraps the reviews cannot be streamed
MAX_UNZIPPED_BYTES = 2_000_000_000  # of a workbook or a zip file
