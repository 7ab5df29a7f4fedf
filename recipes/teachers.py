"""Runs the public teacher models over texts, and keeps their answers on disk."""

from collections.abc import Callable, Sequence
from hashlib import sha1
from pathlib import Path

import numpy as np
import srsly
import torch
from thinc.util import get_torch_default_device
from tqdm import tqdm

from spacy_oposum.devices import has_bfloat16
from spacy_oposum.models.encoder.pretrained import quiet_hub

from .integers import use_integers

SENTENCE_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
STARS = "nlptown/bert-base-multilingual-uncased-sentiment"
SST2 = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
_BATCH = 96
_SHARD = 10_000


def sentence_vectors(
    texts: Sequence[str], cache: Path, model: str = SENTENCE_ENCODER
) -> np.ndarray:
    """Mean-pooled vectors of a sentence encoder."""
    return _cached(model, texts, cache, pooled=True)


def sentiment_logits(model: str, texts: Sequence[str], cache: Path) -> np.ndarray:
    return _cached(model, texts, cache, pooled=False)


def word_valences() -> dict[str, float]:
    """VADER's words and emoji, from -1 to 1."""
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    vader = SentimentIntensityAnalyzer()
    words = {word: value / 4 for word, value in vader.lexicon.items() if word.isalpha()}
    emoji = {e: vader.polarity_scores(e)["compound"] for e in vader.emojis if len(e) == 1}
    return words | emoji


def _cached(model: str, texts: Sequence[str], cache: Path, *, pooled: bool) -> np.ndarray:
    """Answers are kept by text, in shards, so that a changed or interrupted run loses nothing."""
    # The word table asks the sentiment models for vectors, and the sign teacher for logits.
    folder = cache / model.replace("/", "--") / ("vectors" if pooled else "logits")
    folder.mkdir(parents=True, exist_ok=True)
    known: dict[str, np.ndarray] = {}
    for path in sorted(folder.glob("*.msgpack")):
        shard = srsly.read_msgpack(path)
        known.update(zip(shard["texts"], shard["outputs"], strict=True))
    missing = [text for text in dict.fromkeys(texts) if text not in known]
    if missing:
        run = _load(model, pooled=pooled)
        for start in tqdm(range(0, len(missing), _SHARD), desc=model):
            chunk = missing[start : start + _SHARD]
            outputs = run(chunk)
            partial = folder / f"{sha1(repr(chunk).encode()).hexdigest()}.partial"
            srsly.write_msgpack(partial, {"texts": chunk, "outputs": outputs})
            partial.rename(partial.with_suffix(".msgpack"))
            known.update(zip(chunk, outputs, strict=True))
    return np.stack([known[text] for text in texts]).astype("float32")


def _load(name: str, *, pooled: bool) -> Callable[[list[str]], np.ndarray]:
    from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer

    device = get_torch_default_device()
    tokenizer = AutoTokenizer.from_pretrained(name)
    loader = AutoModel if pooled else AutoModelForSequenceClassification
    dtype = torch.bfloat16 if has_bfloat16(device) else torch.float32
    with quiet_hub():
        model = loader.from_pretrained(name, dtype=dtype).to(device).eval()
    if device.type == "cpu" and dtype == torch.float32:
        use_integers(model.requires_grad_(False))

    @torch.inference_mode()
    def run(texts: list[str]) -> np.ndarray:
        ids = tokenizer(texts, truncation=True, max_length=64)["input_ids"]
        lengths = np.array([len(row) for row in ids])
        outputs: dict[int, torch.Tensor] = {}
        for length in np.unique(lengths):  # equal lengths need no padding
            alike = np.flatnonzero(lengths == length)
            for rows in np.split(alike, range(_BATCH, len(alike), _BATCH)):
                result = model(torch.tensor([ids[row] for row in rows], device=device))[0].float()
                outputs.update(zip(rows, (result.mean(1) if pooled else result).cpu(), strict=True))
        return torch.stack([outputs[row] for row in range(len(texts))]).half().numpy()

    return run
