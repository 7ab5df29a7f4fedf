"""Imports every module that registers a factory or function, for spaCy's entry points."""

import importlib
import pkgutil

from . import models, pipeline
from .corpora import opinions, readers  # noqa: F401
from .training import hooks  # noqa: F401

for package in (models, pipeline):
    for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
