import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from thinc.api import Adam


@pytest.fixture
def restless_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    yield
    sys.setswitchinterval(interval)


def test_threads_may_share_a_pipeline(build, architecture, restless_threads):
    nlp, name, examples = build(architecture)
    earlier = [each for each in nlp.pipe_names[:-1] if each != "review_transformer"]
    nlp.update(examples, sgd=Adam(0.01), annotates=earlier)
    if name == "opinion_spans":
        nlp.get_pipe(name).threshold = 0.1  # so that it finds some

    def read(text):
        return nlp(text).to_json(underscore=["oposum_values"] if name != "opinion_spans" else [])

    texts = [f"{example.text} Word{i}." for i in range(4) for example in examples]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(read, texts))
    assert together == list(map(read, texts))
