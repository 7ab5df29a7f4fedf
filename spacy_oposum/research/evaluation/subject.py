from .experiment import Experiment as Subject
from .experiment import annotate, component, gold, predicted

__all__ = ["Subject", "annotate", "component", "gold", "predicted"]
