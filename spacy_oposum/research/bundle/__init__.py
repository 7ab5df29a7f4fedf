"""Builds the bundled English weights by distillation from public models."""
