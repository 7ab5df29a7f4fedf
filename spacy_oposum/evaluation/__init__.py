"""Benchmarks, their corpora and their baselines. Only commands import it."""
