"""The backgrounds: for each language, what varies between genres, between people and within one person."""

from collections.abc import Collection, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import linalg, sparse

from attribution.arrays import Places
from attribution.features.commonest import commonest
from attribution.features.register import Registers, register_tokens
from attribution.features.style.lexicon import Lexicon
from attribution.features.style.scan import Scan, batched
from attribution.features.style.vectoriser import count_views, log_unit
from attribution.features.style.vocabulary import Vocabulary
from attribution.features.tokens import tokens_of
from attribution.features.usage import habits_in, hashes_of
from attribution.fitted.background import BITS, Background, load, path_of
from attribution.methods.scorers.base import averager
from attribution.methods.scorers.candidates import candidates
from attribution.methods.scorers.default.samples import sample
from attribution.reading import Corpus
from fitting import Fit
from fitting.people import Source, as_corpus, sources
from fitting.probe import probe_case

Arrays = dict[str, NDArray[Any]]

FEWEST_PEOPLE = 30
"""For a language to have a background."""
_FEWEST_USERS = 4  # Nothing that fewer people use is stored.
_PIECES = 10  # For each person, on average.
_FEATURES, _DIRECTIONS, _HABITS, _MARKERS = 5000, 130, 20_000, 100


class People:
    """One language's people, counted once, from whom backgrounds are learned."""

    def __init__(self, language: str, among: Sequence[Source]) -> None:
        self.language = language
        source_of = {person.name: at for at, source in enumerate(among) for person in source.people}
        people = [person.whole if source.whole else person for source in among for person in source.people]
        self._known = known = candidates(as_corpus(people))
        self._sources = np.array([source_of[name] for name in known.authors])
        samples = sample(known, _PIECES * len(known.authors))
        self._labels = samples.labels
        scans = [Scan(batch, as_typed=False) for batch in batched(samples.pieces)]
        self._lexicon = Lexicon.learn(scans, samples.labels, BITS, _FEWEST_USERS)
        counted = [count_views(scan, self._lexicon) for scan in scans]
        self._counts = [sparse.vstack(view, format="csr") for view in zip(*counted, strict=True)]
        self._habits = [habits_in(known.corpus, text) for text in range(len(known.corpus))]

    def arrays(self, without: Collection[str] = ()) -> Arrays:
        """A background's arrays, learned from all but the people named."""
        kept = ~np.isin(self._known.authors, list(without))
        rows = np.flatnonzero(kept[self._labels])
        labels, sources = _numbered(self._labels[rows]), _numbered(self._sources[self._labels[rows]])
        views = (_view(counts[rows], labels, sources) for counts in self._counts)
        features, weights, vectors = zip(*views, strict=True)
        # Every view has the same variance, and together they have 1.
        scale, points = np.float32(len(features) ** -0.5), np.hstack(vectors)
        mean = points.mean(axis=0)
        components, damping = _nuisance((points - mean) * scale, labels, sources)
        return {
            "common": self._lexicon.common.hashes,
            "plain": self._lexicon.plain.hashes,
            "view_sizes": np.array([len(own) for own in features]),
            "features": np.concatenate(features),
            "weights": np.concatenate(weights) * scale,
            "mean": mean * scale,
            "components": np.round(components / np.abs(components).max(axis=0) * 127).astype(np.int8),
            "damping": damping,
        } | self._usage(np.flatnonzero(kept[self._known.labels]))

    def background(self, without: Collection[str]) -> Background:
        return Background.from_arrays(self.language, self.arrays(without))

    def markers(self) -> list[int]:
        """The hashes of the commonest words, by which a text is known to be in this language."""
        corpus = self._known.corpus
        tokens = corpus.derive(tokens_of)
        words = commonest((tokens.counts > 0).sum(axis=0) * tokens.is_word, _MARKERS)
        return sorted(corpus.derive(hashes_of)[words].tolist())

    def _usage(self, texts: Places) -> Arrays:
        corpus = Corpus(tuple(self._known.corpus.documents[at] for at in texts))
        corpus.knowing({tokens_of: self._known.tokens.only(texts.tolist())})
        labels = _numbered(self._known.labels[texts])
        tokens = register_tokens(corpus, labels)
        people = Registers.of(corpus, tokens).pooled(labels)
        habits = [self._habits[text] for text in texts]
        ids, distinct = pd.factorize(np.concatenate(habits))
        users = np.repeat(labels, [len(own) for own in habits])
        rates = sparse.csc_array((1 / people.lengths[users], (users, ids)))
        kept = _widely_used(np.diff(rates.indptr), _HABITS)
        return {
            "habits": distinct[kept],
            "habit_rates": rates.mean(axis=0)[kept].astype(np.float32),
            "register_tokens": tokens,
            "people_counts": people.counts.astype(np.uint32),
            "people_lengths": people.lengths.astype(np.uint32),
        }


def languages(corpora: Path) -> dict[str, list[Source]]:
    """The sources of each language that has enough people."""
    found: dict[str, list[Source]] = {}
    for source in sources(corpora):
        if source.learned:
            found.setdefault(source.language, []).append(source)
    return {name: own for name, own in found.items() if sum(len(s.people) for s in own) >= FEWEST_PEOPLE}


@cache
def people_of(corpora: Path, language: str) -> People:
    return People(language, languages(corpora)[language])


def fit(corpora: Path) -> Fit:
    for stale in path_of("").parent.glob("*.npz"):
        stale.unlink()
    values = {}
    for language in languages(corpora):
        people = people_of(corpora, language)
        path_of(language).parent.mkdir(exist_ok=True)
        np.savez_compressed(path_of(language), allow_pickle=False, **people.arrays())
        values[language] = {"markers": people.markers()}
    load.cache_clear()
    counts = {name: {s.name: len(s.people) for s in own} for name, own in languages(corpora).items()}
    return Fit(values, {"people": counts})


def fingerprint() -> list[float]:
    """The probe's cosines in the English space, and its distance from the people there."""
    background, texts = load("English"), probe_case()[1]
    points = background.space.embed([document.text for document in texts])
    novelty = background.novelty(texts, np.arange(len(texts)))
    return [*points.norms.tolist(), *novelty.tolist()]


def _numbered(labels: Places) -> Places:
    return np.unique(labels, return_inverse=True)[1]


def _widely_used(users: Places, most: int) -> Places:
    return commonest(users * (users >= _FEWEST_USERS), most)


def _means(points: NDArray[np.float32], labels: Places) -> NDArray[np.float32]:
    """Each row replaced by the mean of its label's rows."""
    means: NDArray[np.float32] = (averager(labels, labels.max() + 1).astype(np.float32) @ points)[labels]
    return means


def _view(counts: sparse.csr_array, labels: Places, sources: Places) -> tuple[NDArray[Any], ...]:
    """The features that most people use, their weights, and pieces × features at a total variance of 1.

    A feature's weight is b^0.5 / w^0.75, where w is its variance within people, and b that between the
    people of one source.
    """
    users = np.bincount((averager(labels, labels.max() + 1) @ counts).indices)
    vocabulary = Vocabulary(_widely_used(users, _FEATURES), BITS)
    points = log_unit(counts, vocabulary(counts.indices), len(vocabulary)).toarray()
    personal = _means(points, labels)
    within = ((points - personal) ** 2).sum(axis=0) / (len(labels) - labels.max() - 1)
    between = ((personal - _means(points, sources)) ** 2).mean(axis=0)
    weights = (between + 0.02 * within.mean()) ** 0.5 / (within + 0.1 * within.mean()) ** 0.75
    weights = (weights / np.sqrt((points.var(axis=0) * weights**2).sum())).astype(np.float32)
    return vocabulary.hashes, weights, points * weights


def _nuisance(
    centred: NDArray[np.float32], labels: Places, sources: Places
) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Features × the main directions of the total scatter plus the within-person scatter, and their damping.

    Each source has an equal say. A direction with eigenvalue λ keeps ((1 + λ₀) / (1 + λ))² of its weight,
    where λ₀ is the last one's.
    """
    scatter = np.float32(2**0.5) * centred - np.float32(2**0.5 - 1) * _means(centred, labels)
    scatter *= np.sqrt(len(sources) / np.bincount(sources) / (sources.max() + 1))[sources, None]
    count = min(_DIRECTIONS, len(scatter) // 8)
    values, vectors = linalg.eigh(
        scatter @ scatter.T, subset_by_index=[len(scatter) - count, len(scatter) - 1]
    )
    return scatter.T @ vectors / np.sqrt(values), 1 - ((1 + values[0]) / (1 + values)) ** 2
