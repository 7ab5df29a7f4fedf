"""A run's results as HTML, JSON, CSV, a workbook, DataFrames and terminal text."""
