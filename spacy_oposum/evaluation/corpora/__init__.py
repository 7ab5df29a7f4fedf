"""Benchmark formats, read into Docs that carry their gold labels."""
