"""Architectures that only pipelines saved by earlier releases use.

They take their weights from the saved pipeline, and only predict.
"""
