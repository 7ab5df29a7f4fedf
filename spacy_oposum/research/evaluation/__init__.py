"""Metrics, baselines and the benchmarks built from them."""
