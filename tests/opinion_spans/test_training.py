import json
from pathlib import Path

import pytest
from spacy.cli.package import package
from spacy.cli.train import train

CONFIGS = Path(__file__).parents[2] / "configs"


@pytest.mark.slow
@pytest.mark.parametrize("encoder", ["light", "transformer"])
def test_a_config_trains_scores_predicts_and_packages(encoder, request, corpus, tmp_path, run):
    overrides = {
        "paths.train": str(corpus.parent / "*.json"),
        "paths.dev": str(corpus),
        "training.max_steps": 80,
        "training.eval_frequency": 80,
        "training.optimizer.learn_rate.warmup_steps": 1,
        "training.optimizer.learn_rate.initial_rate": 0.005,
    }
    if encoder == "transformer":
        folder = request.getfixturevalue("tiny_encoder")()
        overrides["components.opinion_spans.model.tok2vec.name"] = folder
    train(CONFIGS / f"opinions_{encoder}.cfg", tmp_path, overrides=overrides)
    best = tmp_path / "model-best"

    (row,) = run("evaluate", best, corpus)
    assert row[-6:] == ["1.000"] * 6
    run("convert", corpus, tmp_path / "predicted.json", "--pipeline", best)
    assert json.loads((tmp_path / "predicted.json").read_bytes()) == json.loads(corpus.read_bytes())

    package(best, tmp_path, CONFIGS / "opinions_meta.json", create_sdist=False)
    meta = json.loads((tmp_path / "xx_opinions-0.1.0" / "meta.json").read_bytes())
    assert meta["license"] == "CC BY-NC 3.0"
    assert "non-commercial" in meta["description"]
