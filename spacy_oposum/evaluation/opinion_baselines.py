"""The MultiBooked poster's baselines: a CRF for spans, and a linear SVM for polarity."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

import pycrfsuite
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import KFold
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from spacy.tokens import Doc, Token

from ..errors import OposumError
from ..pipeline.opinion_scorer import bio_tags, tag_scores
from ..pipeline.opinion_tuples import get_opinions

FOLDS = 10
CRF_SETTINGS = {"c1": 0.1, "c2": 0.1, "max_iterations": 100, "feature.possible_transitions": True}


def cross_validate(docs: Sequence[Doc]) -> dict[str, float]:
    """The poster's protocol: the mean of `score_baselines` over ten folds of reviews."""
    if len(docs) < FOLDS:
        raise OposumError(f"{FOLDS} folds need {FOLDS} texts or more, and there are {len(docs)}.")
    folds = [
        score_baselines([docs[i] for i in train], [docs[i] for i in test])
        for train, test in KFold(FOLDS, shuffle=True, random_state=0).split(range(len(docs)))
    ]
    return {name: fmean(fold[name] for fold in folds) for name in folds[0]}


def score_baselines(train: Sequence[Doc], test: Sequence[Doc]) -> dict[str, float]:
    """Weighted F1 of each role's tags, and of the polarity of gold expressions."""
    gold = [tag for doc in test for tag in bio_tags(doc)]
    scores = {f"{role}s": f1 for role, f1 in tag_scores(gold, _crf_tags(train, test)).items()}
    return {**scores, "polarity": _polarity_f1(train, test)}


def borrow_tags(docs: Iterable[Doc], tagged: Iterable[Doc]) -> None:
    """Copy parts of speech from the same sentences in KAF, since SemEval files have none."""
    sentences = {tuple(t.text for t in sentence): sentence for d in tagged for sentence in d.sents}
    for doc in docs:
        for source in sentences.get(tuple(token.text for token in doc), ()):
            doc[source.i - source.sent.start].tag_ = source.tag_


def _crf_tags(train: Sequence[Doc], test: Sequence[Doc]) -> list[str]:
    trainer = pycrfsuite.Trainer(params=CRF_SETTINGS, verbose=False)
    for doc in train:
        trainer.append(list(map(_features, doc)), bio_tags(doc))
    with TemporaryDirectory() as folder:
        path = str(Path(folder, "crf"))
        trainer.train(path)
        tagger = pycrfsuite.Tagger()
        with tagger.open(path):
            return [tag for doc in test for tag in tagger.tag(list(map(_features, doc)))]


def _features(token: Token) -> list[str]:
    features = ["bias"]
    for back in range(min(token.i, 2) + 1):
        other = token.nbor(-back)
        word, tag = other.text.lower(), other.tag_
        features += [f"{back}word={word}", f"{back}tag={tag}", f"{back}class={tag[:2]}"]
        features += [f"{back}start={word[:3]}", f"{back}end={word[-3:]}", f"{back}end={word[-2:]}"]
    return features


def _polarity_f1(train: Sequence[Doc], test: Sequence[Doc]) -> float:
    (texts, labels), (test_texts, gold) = _expressions(train), _expressions(test)
    if len(set(labels)) < 2 or not gold:
        raise OposumError("The SVM needs two polarities to train on, and an opinion to test on.")
    svm = make_pipeline(CountVectorizer(token_pattern=r"\S+"), LinearSVC(random_state=0))
    return float(f1_score(gold, svm.fit(texts, labels).predict(test_texts), average="weighted"))


def _expressions(docs: Sequence[Doc]) -> tuple[list[str], list[str]]:
    opinions = [opinion for doc in docs for opinion in get_opinions(doc)]
    texts = [" ".join(span.text for span in opinion.expression) for opinion in opinions]
    return texts, [opinion.polarity for opinion in opinions]
