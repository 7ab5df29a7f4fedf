"""Trains what the `transformer` and `multilingual` pipelines add to their public encoders."""
