"""Trains the paper's systems again, and rebuilds its tables."""
