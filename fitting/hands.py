"""The numbers for counting hands, in a book's chapters and in a continuous text."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import log_softmax
from sklearn.linear_model import LogisticRegression

from attribution.examples import book
from attribution.features.tokens import tokenise
from attribution.methods.hands.book import UNLABELLED, Constraints
from attribution.methods.hands.continuous import TextSplits
from attribution.methods.hands.counting import Splits, most_apart, separation_bar
from attribution.methods.hands.profiles import Features
from attribution.methods.hands.windows import Windows
from attribution.methods.sequences.blocks import Blocks
from fitting import Fit
from fitting.hands_problems import Problem, books, texts

SEED = 0
SEVERAL_IN_TEXT = ("common separation", "overdispersion", "common heterogeneity", "marker length", "balance")
NUMBER_IN_TEXT = ("closest separation", "recurrence", "common effect", "marks heterogeneity", "log hands")
_ONE_HAND_QUANTILES = {
    "varied": ("ratio", 0.95),
    "all different": ("ratio", 0.99),
    "all different marks": ("marks ratio", 0.9),
    "outlier": ("z", 0.95),
}
"""Limits that only so many of the books by one hand stay under."""


def fit(corpora: Path) -> Fit:
    chapters, continuous = measured_books(books(corpora, SEED)), measured_texts(texts(corpora, SEED))
    counts = {"books": Counter(chapters["source"]), "texts": Counter(continuous["source"])}
    return Fit(fit_books(chapters) | fit_texts(continuous), {"seed": SEED, **counts})


def fingerprint() -> list[float]:
    chapters = [chapter.text for chapter in book().book]
    splits, text = _splits(chapters), _text_splits(chapters[1:5])
    assert text.pair is not None
    measures = [*splits.measures.values(), splits.evidence[2], *text.measures(text.pair).values()]
    return [round(float(value), 5) for value in measures]


def measured_books(problems: Iterable[Problem]) -> pd.DataFrame:
    """A row for each problem."""
    rows = []
    for problem in problems:
        splits = _splits([text for text, _ in problem.parts if len(text) > 300])
        found = {"measures": splits.measures, "evidence": splits.evidence, "chapters": len(splits.kernel)}
        ratios = {"ratio": splits.variance_ratio(), "marks ratio": splits.variance_ratio(marks=True)}
        rows.append(_about(problem) | found | ratios | {"z": splits.furthest[1]})
    return pd.DataFrame(rows)


def measured_texts(problems: Iterable[Problem]) -> pd.DataFrame:
    """A row for each problem that splits. One by several hands has the measures for each number `tried`."""
    rows = []
    for problem in problems:
        splits = _text_splits([text for text, _ in problem.parts])
        if splits.pair is not None:
            tried = (
                {n: splits.measures(split) for n, split in splits.best.items()} if problem.hands > 1 else {}
            )
            rows.append(_about(problem) | {"measures": splits.measures(splits.pair), "tried": tried})
    return pd.DataFrame(rows)


def fit_books(table: pd.DataFrame) -> dict[str, Any]:
    mixed, alone = table[table["hands"] > 1], table[table["hands"] == 1]

    def right(limits: tuple[float, float]) -> float:
        return sum(
            row.weight
            * (most_apart(row.evidence, separation_bar(row.evidence, row.chapters, *limits)) == row.hands)
            for row in mixed.itertuples()
        )

    apart, minor = max(product((np.arange(4, 10) / 20).tolist(), (0.5, 0.6, 0.7, 0.8)), key=right)
    limits = {name: round(alone[of].quantile(share), 2) for name, (of, share) in _ONE_HAND_QUANTILES.items()}
    return {
        "several_in_chapters": _logistic(table, list(table["measures"].iloc[0])),
        "chapter_limits": {"apart": apart, "minor": minor, **limits},
    }


def fit_texts(table: pd.DataFrame) -> dict[str, Any]:
    return {
        "several_in_text": _logistic(table, SEVERAL_IN_TEXT),
        "number_in_text": _conditional_logit(table, NUMBER_IN_TEXT),
    }


def _about(problem: Problem) -> dict[str, Any]:
    return {"source": problem.source, "hands": problem.hands, "weight": problem.weight}


def _splits(chapters: Sequence[str]) -> Splits:
    tokens = tokenise(chapters)
    free = Constraints((), np.full(len(chapters), UNLABELLED))
    return Splits(Features.of(tokens).profiles(tokens.bounds), free, SEED)


def _text_splits(parts: Sequence[str]) -> TextSplits:
    text = " ".join(parts)
    tokens = tokenise([text])
    windows = Windows(Blocks.sentences(text, tokens), tokens.vocabulary, np.full(len(tokens.ids), UNLABELLED))
    return TextSplits(windows, 2, SEED)


def _logistic(table: pd.DataFrame, names: Sequence[str]) -> dict[str, Any]:
    """The log odds of several hands, with one hand and several equally likely beforehand."""
    values, several = _trimmed(table["measures"], names), table["hands"] > 1
    weights = table["weight"] / table["weight"].groupby(several).transform("sum") * len(table) / 2
    model = LogisticRegression().fit((values - values.mean()) / values.std(), several, weights)
    coef = model.coef_[0] / values.std()
    return _named(values, coef, model.intercept_[0] - coef @ values.mean())


def _conditional_logit(table: pd.DataFrame, names: Sequence[str]) -> dict[str, Any]:
    """A score for each number of hands tried, whose softmax is its probability."""
    rows = [row for row in table.itertuples() if row.hands in row.tried]
    values = _trimmed((measures for row in rows for measures in row.tried.values()), names)
    choices = np.split((values / values.std()).to_numpy(), np.cumsum([len(row.tried) for row in rows])[:-1])

    def loss(coef: np.ndarray) -> float:
        fits = (
            log_softmax(x @ coef)[list(row.tried).index(row.hands)]
            for row, x in zip(rows, choices, strict=True)
        )
        return float(coef @ coef / 2 - sum(fits))

    return _named(values, minimize(loss, np.zeros(len(names))).x / values.std(), 0)


def _trimmed(measures: Iterable[dict[str, float]], names: Sequence[str]) -> pd.DataFrame:
    values = pd.DataFrame(list(measures))[list(names)]
    return values.clip(values.quantile(0.005), values.quantile(0.995), axis=1)


def _named(values: pd.DataFrame, coef: pd.Series, intercept: float) -> dict[str, Any]:
    terms = pd.DataFrame({"coef": coef, "low": values.min(), "high": values.max()}).round(3)
    return {"intercept": round(float(intercept), 3), "terms": terms.to_dict("index")}
