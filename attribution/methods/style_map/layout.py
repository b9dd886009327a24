"""Texts placed by cosine Delta: the angle between their z-scored rates of the commonest words."""

from collections import Counter
from dataclasses import dataclass, field
from numbers import Integral

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from attribution.checks.languages import languages
from attribution.errors import InputError
from attribution.features.commonest import ZScores, commonest, cosines, rates
from attribution.features.pieces import spaced
from attribution.features.tokens import tokens_of
from attribution.features.vectors import units
from attribution.methods.style_map.tree import Tree, tree_of
from attribution.progress import steps
from attribution.reading import Corpus, Source, read
from attribution.reading.notes import note

WORDS = 500
FEWEST_FEATURES, MOST_FEATURES = 10, 2_000
MOST_TEXTS = 25_000
MOST_LEAVES = 500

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
        tree: The texts joined by likeness; past `MOST_LEAVES`, each author's texts make one leaf.
        words: How many of the commonest words were compared.
    """

    table: pd.DataFrame = field(repr=False)
    summary: str
    notes: tuple[str, ...]
    explained: tuple[float, float]
    tree: Tree = field(repr=False)
    words: int


def style_map(texts: Source, *, words: int = WORDS) -> StyleMap:
    """Lay out any texts, with authors or without, by their use of the `words` commonest words."""
    if not isinstance(words, Integral) or not FEWEST_FEATURES <= words <= MOST_FEATURES:
        raise InputError(
            f"The number of words to compare must be from {FEWEST_FEATURES} to {MOST_FEATURES:,}."
        )
    return _lay_out(read(texts), words)


def _lay_out(corpus: Corpus, words: int) -> StyleMap:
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
    scores = _z_scores(corpus, np.flatnonzero(kept), words)
    points = units(scores)
    (table["x"], table["y"]), explained = _components(points)
    nearest, distance = _nearest(points)
    table["nearest"] = table["file"].array[nearest]
    table["nearest_author"] = table["author"].array[nearest]
    table["distance"] = distance
    tree, thinned = _tree(table, points)
    return StyleMap(table, _summary(table), (*notes, *thinned), explained, tree, scores.shape[1])


def _z_scores(corpus: Corpus, rows: NDArray[np.intp], words: int) -> NDArray[np.float32]:
    tokens = corpus.derive(tokens_of)
    counts, per_word = tokens.counts[rows], 1 / tokens.words[rows]
    shared = np.bincount(counts.indices, minlength=len(tokens.vocabulary)) > 1
    # Each text has an equal say in choosing the words.
    common = rates(tokens, rows, commonest((per_word @ counts) * (shared & tokens.is_word), words))
    z_scores = ZScores.fit(common)
    if np.count_nonzero(z_scores.scales) < 2:
        raise InputError("The texts are all the same, or have no words in common. Check what was loaded.")
    scores: NDArray[np.float32] = z_scores(common.toarray())[:, z_scores.scales > 0].astype(np.float32)
    return scores


def _components(points: NDArray[np.float32]) -> tuple[NDArray[np.float32], tuple[float, float]]:
    centred = points - points.mean(axis=0)
    variances, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))
    axes = axes[:, [-1, -2]]
    # An axis has no direction of its own; fixing one makes the map the same on every run.
    axes *= np.sign((axes**3).sum(axis=0))
    second, first = (np.maximum(variances[-2:], 0) / variances.sum()).tolist()
    return (centred @ axes).T, (first, second)


def _nearest(points: NDArray[np.float32]) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
    nearest, highest = [], []
    for start in steps(range(0, len(points), _BLOCK), "Comparing the texts"):
        block = cosines(points[start : start + _BLOCK], points)
        np.fill_diagonal(block[:, start:], -np.inf)
        nearest.append(block.argmax(axis=1))
        highest.append(block.max(axis=1))
    return np.concatenate(nearest), np.maximum(1 - np.concatenate(highest, dtype=np.float64), 0)


def _tree(table: pd.DataFrame, points: NDArray[np.float32]) -> tuple[Tree, tuple[str, ...]]:
    """The tree, with a note if there were too many texts to give each a leaf."""
    leaves = table[["file", "author"]].rename(columns={"file": "name"})
    if len(leaves) <= MOST_LEAVES:
        return tree_of(leaves, points), ()
    remark = f"With more than {MOST_LEAVES} texts, the tree and the heat map show"
    signed, room = leaves["author"].notna(), MOST_LEAVES - leaves["author"].nunique()
    if leaves["author"].nunique() < _FEWEST_TEXTS or room < 0:
        shown = spaced(len(leaves), MOST_LEAVES)
        return tree_of(leaves.loc[shown], points[shown]), (f"{remark} {MOST_LEAVES} evenly spaced ones.",)
    pooled = pd.DataFrame(points[signed]).groupby(leaves["author"][signed].to_numpy()).mean()
    # A few unsigned texts are what the user came to see; a crowd of them would bury the authors.
    shown = leaves.index[~signed] if (~signed).sum() <= room else leaves.index[:0]
    leaves = pd.concat([pd.DataFrame({"name": pooled.index, "author": pooled.index}), leaves.loc[shown]])
    remark += " each author's texts together"
    remark += "." if len(shown) == (~signed).sum() else ", and no texts of unknown authorship."
    return tree_of(leaves, np.vstack([pooled.to_numpy(), points[shown]])), (remark,)


def _summary(table: pd.DataFrame) -> str:
    texts = Counter(table["author"].dropna())
    judged = table[table["author"].isin([author for author, number in texts.items() if number > 1])]
    judged = judged.dropna(subset="nearest_author")
    if len(texts) > 1 and len(judged):
        same = (judged["author"] == judged["nearest_author"]).sum()
        return (
            f"Of the {len(judged):,} texts that can be checked, {same:,} "
            f"{'is' if same == 1 else 'are'} closest in style to another text by the same author."
        )
    first, second = sorted(table.loc[table["distance"].idxmin(), ["file", "nearest"]])
    return f"Of these {len(table):,} texts, the two most alike in style are “{first}” and “{second}”."
