"""How people in general write, in each language for which public corpora hold enough of them.

A background holds hashes and numbers only. Every feature in it is used by several people, and no text's own
counts are kept, so no sentence can be rebuilt from it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from attribution.arrays import Hashes
from attribution.features.register import Registers
from attribution.features.style.lexicon import Lexicon
from attribution.features.style.vectoriser import Features, Vectoriser
from attribution.features.style.vocabulary import Vocabulary
from attribution.features.style.whitened import WhitenedSpace
from attribution.features.tokens import offsets, tokens_of
from attribution.features.usage import Usage, counts_of
from attribution.fitted import FOLDER, fitted
from attribution.reading import Corpus

BITS = 22
"""Of the hashes of a background's features."""
_NEAREST = 3
_SAME_LANGUAGE = 0.25  # A language's marker words are about half of its prose, and a third of its slang.


@dataclass(frozen=True, eq=False)
class Background:
    """One language's background.

    Attributes:
        usage: The mean rates of the tokens and pairs that several people use.
        people: Each person's counts of the `register_tokens`.
    """

    language: str
    space: WhitenedSpace
    usage: Usage
    register_tokens: Hashes
    people: Registers

    @classmethod
    def from_arrays(cls, language: str, arrays: Any) -> "Background":
        """From the named arrays that fitting/background.py makes."""
        cuts = offsets(arrays["view_sizes"])[1:-1]
        views = zip(np.split(arrays["features"], cuts), np.split(arrays["weights"], cuts), strict=True)
        lexicon = Lexicon(Vocabulary(arrays["common"], BITS), Vocabulary(arrays["plain"], BITS))
        features = [Features(Vocabulary(hashes, BITS), weights) for hashes, weights in views]
        components = arrays["components"].astype(np.float32)
        components /= np.sqrt(np.einsum("ij,ij->j", components, components))
        return cls(
            language,
            WhitenedSpace(
                Vectoriser(lexicon, features, False), arrays["mean"], components, arrays["damping"]
            ),
            Usage(arrays["habits"], arrays["habit_rates"]),
            arrays["register_tokens"],
            Registers(arrays["people_counts"].astype(float), arrays["people_lengths"].astype(float)),
        )

    def distances(self, texts: Corpus, labels: NDArray[np.intp]) -> NDArray[np.float64]:
        """Labels × people: the distance in kind from each label's texts."""
        return Registers.of(texts, self.register_tokens).pooled(labels).distances(self.people)

    def novelty(self, texts: Corpus, labels: NDArray[np.intp]) -> NDArray[np.float64]:
        """For each label's texts, the mean distance in kind to the few nearest people."""
        nearest: NDArray[np.float64] = np.sort(self.distances(texts, labels))[:, :_NEAREST].mean(axis=1)
        return nearest


def unfamiliarity(novelty: NDArray[Any], own_cosine: NDArray[Any]) -> NDArray[np.float64]:
    """From 0 to 1: how far a candidate's texts are both new to the background and much alike in its space.

    Anyone's text of such a kind has a high cosine, so one is then no evidence for the candidate.
    """
    both: NDArray[np.float64] = np.interp(novelty, [0.032, 0.048], [0, 1]) * np.interp(
        own_cosine, [0.09, 0.13], [0, 1]
    )
    return both


Backgrounds = Callable[[Corpus], Background | None]


def background_for(known: Corpus) -> Background | None:
    """The background in the language of most of these texts, if there is one."""
    words = max(known.derive(tokens_of).words.sum(), 1)
    shares = {
        language: counts_of(known, np.array(about["markers"], np.uint32)).sum() / words
        for language, about in fitted("background").items()
    }
    language = max(shares, key=shares.__getitem__)
    return load(language) if shares[language] >= _SAME_LANGUAGE else None


@cache
def load(language: str) -> Background:
    """One copy serves every visitor."""
    with np.load(path_of(language)) as arrays:
        return Background.from_arrays(language, arrays)


def path_of(language: str) -> Path:
    return FOLDER / "background" / f"{language.lower()}.npz"
