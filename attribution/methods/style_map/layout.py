"""Texts placed by cosine Delta: the angle between their z-scored rates of the commonest words."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Unpack

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from attribution.checks.languages import languages
from attribution.checks.titles import titles
from attribution.errors import InputError
from attribution.features.commonest import ZScores, cosines
from attribution.features.frequent.ngrams import Ngrams, enough, ngrams_of
from attribution.features.frequent.recasting import in_samples
from attribution.features.frequent.settings import Features, Settings
from attribution.features.frequent.table import Frequencies, tabulated
from attribution.features.pieces import spaced
from attribution.features.tokens import tokens_of
from attribution.features.vectors import units
from attribution.methods.style_map.leaves import Leaves, leaves_of
from attribution.methods.style_map.tree import Tree, distances, tree_of
from attribution.progress import steps
from attribution.reading import Corpus, Document, Source, read
from attribution.reading.notes import note
from attribution.wording import counted

WORDS = 500
MOST_TEXTS = 25_000
MOST_PAIRED = 2_000
"""Texts in a table of every distance."""

_FEWEST_TEXTS = 3
_TINY, _SHORT = 20, 500  # Words.
_BLOCK = 500  # Texts compared with all the others at a time.


@dataclass(frozen=True, eq=False)
class StyleMap:
    """Texts laid out by style.

    Attributes:
        table: A row for each text: `file`; `author`; `words`; `x` and `y` (the first two principal
            components); the `nearest` text, its `nearest_author` and their `distance`.
        explained: The shares of all variation that `x` and `y` show.
        words: How many features were compared.
        loadings: A row a `feature`, with its weights in `x` and `y`.
        rows: The places in `texts` of those on the map.
        points: Texts × features: z-scores, each row scaled to length 1.
    """

    table: pd.DataFrame = field(repr=False)
    summary: str
    notes: tuple[str, ...]
    explained: tuple[float, float]
    words: int
    features: Features
    loadings: pd.DataFrame = field(repr=False)
    texts: Corpus = field(repr=False)
    rows: NDArray[np.intp] = field(repr=False)
    points: NDArray[np.float32] = field(repr=False)
    leaves: Leaves = field(repr=False)

    @property
    def documents(self) -> list[Document]:
        return [self.texts.documents[at] for at in self.rows]

    @cached_property
    def tree(self) -> Tree:
        """The texts joined by likeness; past `MOST_LEAVES`, each author's texts make one leaf."""
        return tree_of(self.leaves.table, self.leaves.pooled(self.points))

    @property
    def frequencies(self) -> Frequencies:
        """The rates and z-scores behind the map."""
        ngrams, columns = chosen(self.texts, self.rows, self.features)
        return tabulated(self.texts, ngrams, self.rows, columns, self.features)

    @property
    def distances(self) -> pd.DataFrame:
        """Texts × texts: cosine Delta."""
        if len(self.rows) > MOST_PAIRED:
            raise InputError(
                f"A table of every distance takes {MOST_PAIRED:,} texts. Use fewer, or work them out from "
                "the z-scores."
            )
        files = [text.name for text in self.documents]
        return pd.DataFrame(distances(self.points), pd.Index(files, name="file"), files)

    @property
    def authors(self) -> list[str]:
        """By the likeness of their closest texts to the unsigned ones; without those, by amount of text."""
        by = self.table["author"]
        # Not the mean: z-scores are centred on whoever wrote most, whose mean is therefore like nothing.
        unsigned = self.points[by.isna()]
        cosine = pd.DataFrame(self.points @ unsigned[spaced(len(unsigned), _BLOCK)].T)
        likeness = cosine.groupby(by).max().sum(axis=1).round(5)
        ranking = pd.DataFrame({"likeness": likeness, "words": self.table["words"].groupby(by).sum()})
        return list(ranking.sort_values(["likeness", "words"], ascending=False).index)


def style_map(texts: Source, **settings: Unpack[Settings]) -> StyleMap:
    """Lay out any texts, with authors or without, by their use of the 500 commonest words or as set."""
    features, corpus = Features.of(**settings), read(texts)
    return _lay_out(in_samples(corpus, features.sample, titles), features)


def chosen(corpus: Corpus, rows: NDArray[np.intp], features: Features) -> tuple[Ngrams, NDArray[np.intp]]:
    """The n-grams, and the commonest of those whose rates vary."""
    ngrams = ngrams_of(corpus, features)
    columns = ngrams.most_frequent(rows, features.words or WORDS, features.culling, evenly=True)
    return ngrams, columns[ZScores.fit(ngrams.rates(rows, columns)).scales > 0]


def placed(ngrams: Ngrams, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> NDArray[np.float32]:
    """Texts × features: z-scores, each row scaled to length 1."""
    rates = ngrams.rates(rows, columns)
    return units(ZScores.fit(rates)(rates.toarray()).astype(np.float32))


def _lay_out(corpus: Corpus, features: Features) -> StyleMap:
    if len(corpus) > MOST_TEXTS:
        raise InputError(f"There are {len(corpus):,} texts, and a map takes {MOST_TEXTS:,}. Use fewer.")
    table = pd.DataFrame(
        {
            "file": [text.name for text in corpus],
            "author": pd.array([text.author for text in corpus], "str"),
            "words": corpus.derive(tokens_of).words,
        }
    )
    kept = (table["words"] >= _TINY).to_numpy()
    tiny = note(f"Left out, with fewer than {_TINY} words to judge by: {{}}.", list(table["file"][~kept]))
    if kept.sum() < _FEWEST_TEXTS:
        raise InputError(" ".join((f"A map needs at least {_FEWEST_TEXTS} texts. Add some more.", *tiny)))
    foreign = [at for language in corpus.derive(languages)[1:] for at in language.texts]
    notes = [
        *corpus.notes,
        *tiny,
        *note(
            "The language of {} seems to differ from the rest, so the map shows language before style.",
            list(table["file"][foreign]),
        ),
    ]
    table = table[kept].reset_index(drop=True)
    if table["words"].median() < _SHORT:
        notes.append("The texts are short, so chance and subject move them about as much as style does.")
    if features.sample:
        notes.append("Each sample counts as a text. Those of one work lie close for that reason alone.")
    rows = np.flatnonzero(kept)
    ngrams, columns = chosen(corpus, rows, features)
    points = placed(ngrams, rows, enough(columns, features))
    axes, explained = _components(points)
    table["x"], table["y"] = ((points - points.mean(axis=0)) @ axes).T
    nearest, distance = _nearest(points)
    table["nearest"] = table["file"].array[nearest]
    table["nearest_author"] = table["author"].array[nearest]
    table["distance"] = distance
    loadings = pd.DataFrame({"feature": ngrams.names(columns), "x": axes[:, 0], "y": axes[:, 1]})
    leaves = leaves_of(table)
    summary, remarks = _summary(table, points), (*notes, *leaves.notes)
    return StyleMap(
        table, summary, remarks, explained, len(columns), features, loadings, corpus, rows, points, leaves
    )


def _components(points: NDArray[np.float32]) -> tuple[NDArray[np.float64], tuple[float, float]]:
    """Features × 2: the first principal axes; and their shares of the variance."""
    centred = points - points.mean(axis=0)
    # The smaller of the two products has the same variances, and is far quicker to take apart.
    wide = len(centred) < centred.shape[1]
    variances, axes = np.linalg.eigh(
        (centred @ centred.T if wide else centred.T @ centred).astype(np.float64)
    )
    axes = units(axes[:, [-1, -2]].T @ centred).T if wide else axes[:, [-1, -2]]
    # An axis has no direction of its own; fixing one makes the map the same on every run.
    axes *= np.sign((axes**3).sum(axis=0))
    second, first = (np.maximum(variances[-2:], 0) / variances.sum()).tolist()
    return axes, (first, second)


def _nearest(points: NDArray[np.float32]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    nearest, highest = [], []
    for start in steps(range(0, len(points), _BLOCK), "Comparing the texts"):
        block = cosines(points[start : start + _BLOCK], points)
        np.fill_diagonal(block[:, start:], -np.inf)
        nearest.append(block.argmax(axis=1))
        highest.append(block.max(axis=1))
    return np.concatenate(nearest), np.maximum(1 - np.concatenate(highest, dtype=np.float64), 0)


def _summary(table: pd.DataFrame, points: NDArray[np.float32]) -> str:
    signed = table["author"].notna().to_numpy()
    authors = table["author"][signed].to_numpy()
    sizes = Counter(authors)
    if 1 < len(sizes) < len(authors):
        closest = table["nearest_author"] if signed.all() else authors[_nearest(points[signed])[0]]
        same, alone = (authors == closest).sum(), [*sizes.values()].count(1)
        return (
            f"Among the {len(authors):,} texts whose authors are known, {same:,} "
            f"{'is' if same == 1 else 'are'} closest in style to another text by the same author."
        ) + f" {counted(alone, 'author')} {'has' if alone == 1 else 'have'} only one text." * bool(alone)
    first, second = sorted(table.loc[table["distance"].idxmin(), ["file", "nearest"]])
    return f"Of these {len(table):,} texts, the two most alike in style are “{first}” and “{second}”."
