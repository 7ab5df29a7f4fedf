"""What the simulated device cannot show: real kernels, CuPy's memory, and the CPU's answers."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from thinc.api import Adam

import spacy_oposum
from spacy_oposum.devices import missing_for_gpu, use_device

from .test_simulated import parameters, train_and_predict

SAMPLE = Path(__file__).parents[2] / "assets/sample_reviews.csv"
pytestmark = [pytest.mark.gpu, pytest.mark.skipif(bool(missing_for_gpu()), reason="needs a GPU")]


@pytest.fixture(autouse=True)
def cuda():
    use_device("gpu")
    yield
    use_device("cpu")


@pytest.mark.parametrize("mixed_precision", [False, True])
def test_each_architecture_learns_and_predicts(build, architecture, mixed_precision):
    nlp, name, examples = build(architecture, mixed_precision=mixed_precision)
    train_and_predict(nlp, name, examples, Adam(0.01))
    assert all(parameter.is_cuda for parameter in parameters(nlp, name))


def test_a_new_thread_may_use_a_pipeline(build, architecture):
    nlp, name, examples = build(architecture)
    earlier = [each for each in nlp.pipe_names[:-1] if each != "review_transformer"]
    nlp.update(examples, sgd=Adam(0.01), annotates=earlier)
    with ThreadPoolExecutor(1) as thread:
        doc = thread.submit(nlp, examples[0].text).result()
    assert doc.to_json() == nlp(doc.text).to_json()


@pytest.mark.parametrize("workers", [1, 2])
def test_a_report_is_that_of_the_cpu_every_time(tmp_path, workers):
    def opinions(device, folder):
        spacy_oposum.summarize(SAMPLE, device=device, workers=workers, output=tmp_path / folder)
        return (tmp_path / folder / "opinions.csv").read_text("utf-8-sig").splitlines()

    first, again, expected = opinions("gpu", "a"), opinions("gpu", "b"), opinions("cpu", "c")
    assert first == again
    assert len(set(first) & set(expected)) > 0.95 * len(expected)
