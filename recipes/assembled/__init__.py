"""Assembles the `transformer` and `multilingual` pipelines."""
