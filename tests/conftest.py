import os

import pytest
from hypothesis import HealthCheck, settings

# Tests run two at a time and start processes of their own; more threads only make them wait.
for variable in ("OMP_NUM_THREADS", "MKL_NUM_THREADS", "OPENBLAS_NUM_THREADS"):
    os.environ.setdefault(variable, "1")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def seeded():
    """So that no test depends on which others its process ran first."""
    from thinc.api import fix_random_seed  # it loads torch, which must see the variables above

    fix_random_seed(0)
