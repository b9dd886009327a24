"""The vote's four feature sets."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from attribution.checks import is_english
from attribution.features.commonest import commonest
from attribution.features.sentences import sentence_lengths
from attribution.features.tags import tag_shares
from attribution.features.tokens import Tokens, tokens_of
from attribution.features.vectors import units
from attribution.reading import Corpus

_COMMONEST = 10
_MARKS = {"Commas": [",", "、", "،"], "Semicolons": [";", "؛"], "Colons": [":"]}
_TAGS = {
    "NN": "Singular nouns",
    "NNP": "Proper nouns",
    "DT": "Determiners",
    "IN": "Prepositions",
    "JJ": "Adjectives",
    "NNS": "Plural nouns",
}


@dataclass(frozen=True, eq=False)
class FeatureSet:
    """Chapters × features: the values as a reader would check them, and as k-means sees them."""

    values: pd.DataFrame
    scaled: NDArray[np.float64]


def feature_sets(chapters: Corpus) -> tuple[dict[str, FeatureSet], tuple[str, ...]]:
    """The sets by name, and a note on any that does not apply. Ask through `derive`."""
    tokens, sentences = chapters.derive(tokens_of), sentence_lengths(chapters)
    files = pd.Index([chapter.name for chapter in chapters], name="file")
    lexical = {
        "Words per sentence": [lengths.mean() for lengths in sentences],
        "Spread of sentence length": [lengths.std() for lengths in sentences],
        "Distinct words per word": (tokens.counts > 0) @ tokens.is_word.astype(np.int64) / tokens.words,
    }
    punctuation = {
        f"{name} per sentence": _uses(tokens, marks) / [len(lengths) for lengths in sentences]
        for name, marks in _MARKS.items()
    }
    top = commonest(tokens.counts.sum(axis=0), _COMMONEST)
    bag = tokens.counts[:, top].toarray()
    rates = 1000 * bag / np.diff(tokens.bounds)[:, None]
    sets = {
        "lexical": _unit_variance(pd.DataFrame(lexical, files)),
        "punctuation": _unit_variance(pd.DataFrame(punctuation, files)),
        "bag of words": FeatureSet(
            pd.DataFrame(rates, files, [f"“{token}” per 1,000" for token in tokens.vocabulary[top]]),
            units(bag.astype(float)),
        ),
    }
    if not is_english(chapters):
        return sets, ("The syntactic set abstains: its part-of-speech tagger knows only English.",)
    shares = tag_shares(chapters, list(_TAGS))
    columns = [f"{name} ({tag})" for tag, name in _TAGS.items()]
    return sets | {"syntactic": FeatureSet(pd.DataFrame(shares, files, columns), shares)}, ()


def _uses(tokens: Tokens, marks: list[str]) -> NDArray[np.int64]:
    uses: NDArray[np.int64] = tokens.counts @ np.isin(tokens.vocabulary, marks).astype(np.int64)
    return uses


def _unit_variance(values: pd.DataFrame) -> FeatureSet:
    deviations = values.to_numpy().std(axis=0)
    return FeatureSet(values, values.to_numpy() / np.where(deviations > 1e-12, deviations, 1))
