"""Trains the parts of `fast`, the default pipeline."""
