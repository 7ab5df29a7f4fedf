import gzip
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


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """Makes the folder of a small random encoder that knows the words."""
    transformers = pytest.importorskip("transformers")
    pytest.importorskip("spacy_transformers")
    import torch

    def make(words, family="bert"):
        folder = tmp_path_factory.mktemp("encoder")
        pieces = dict.fromkeys(["[CLS]", "[PAD]", "[SEP]", "[UNK]", "[MASK]", *words])
        vocab = {piece: i for i, piece in enumerate(pieces)}
        transformers.BertTokenizer(vocab=vocab).save_pretrained(folder)
        sizes = {"hidden_size": 32, "intermediate_size": 32, "num_attention_heads": 2}
        config = transformers.AutoConfig.for_model(
            family, vocab_size=len(vocab), num_hidden_layers=2, pad_token_id=1, **sizes
        )
        with torch._C.DisableTorchFunction():  # outside any simulated device
            transformers.AutoModel.from_config(config).save_pretrained(folder)
        return str(folder)

    return make


@pytest.fixture(scope="session")
def new_corpora(tmp_path_factory):
    """Makes an empty folder, and a function that adds text to a file in it."""

    def make():
        root = tmp_path_factory.mktemp("corpora")

        def write(name, text):
            (path := root / name).parent.mkdir(parents=True, exist_ok=True)
            with (gzip.open if name.endswith(".gz") else open)(
                path, "at", encoding="utf-8"
            ) as file:
                file.write(text)

        return root, write

    return make


@pytest.fixture(scope="session")
def differing():
    """The subjects in which one group differs from the rest, as the page's Compare view finds."""
    import numpy as np
    from scipy.sparse import csr_array

    from spacy_oposum.findings.significance import Compared, Comparison, cutoff

    def differing(said, in_group, products, classes, lengths):
        reviews = Compared(csr_array(said.astype("int32")), products, classes, lengths)
        tested, found = reviews.often_said(), np.zeros(said.shape[1], bool)
        comparison = Comparison(reviews, in_group.astype(int), 2)
        [p_values] = comparison.contrast(tested, np.array([[0, 1]])).p_values()
        found[tested] = p_values <= cutoff(p_values)
        return found

    return differing
