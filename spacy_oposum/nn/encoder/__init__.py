"""What the `transformer` and `multilingual` pipelines add to a public encoder."""
