"""The architectures of `transformer` and `multilingual`, over a public encoder."""
