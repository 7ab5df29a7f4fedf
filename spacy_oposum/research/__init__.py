"""Recipes for the shipped weights, benchmarks and baselines. Only commands import it."""
