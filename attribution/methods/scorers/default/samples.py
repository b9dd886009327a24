"""The pieces of known text that the default method learns from."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from attribution.arrays import Places
from attribution.features.pieces import PIECE, cuts, excerpt, fair_share, spaced
from attribution.features.tokens import offsets
from attribution.methods.scorers.candidates import Candidates

# The default method's time grows with the cube of the pieces, and its memory with the tokens.
_MOST_PIECES, _MOST_TOKENS = 3000, 1_700_000
_SHORTEST = 64  # Tokens. Shorter works, such as single messages, are bundled.
_PARTS = 4


@dataclass(frozen=True, eq=False)
class Samples:
    """Pieces of about 1,000 tokens, work by work.

    Attributes:
        lengths, labels: Each piece's tokens, and its author.
        works: Each piece's work. A bundle of short works has the number of its first.
        groups: Pieces that are held out together: a work, or a quarter of an author's only work.
        bundles: For each known text, the entry of `works` that it went into.
    """

    pieces: list[str]
    lengths: Places
    labels: Places
    works: Places
    groups: Places
    bundles: Places

    def pieces_from(self, texts: tuple[int, ...]) -> Places:
        """The pieces that must go if these known texts are left out."""
        return np.flatnonzero(np.isin(self.works, self.bundles[list(texts)]))


def sample(known: Candidates, most: int | None = None, *, tested: bool = True) -> Samples:
    """Cut the known texts. If that gives too many pieces, the largest authors give an even sample.

    Args:
        most: The pieces to take, if not as many as the default method can afford.
        tested: Whether each author needs several pieces, however little they wrote, to hold some out.
    """
    order = known.order[known.lengths[known.order] > 0]
    by_author = [order[known.labels[order] == author] for author in range(len(known.authors))]
    sizes = [np.bincount(_numbered(known.works[own]), known.lengths[own]) for own in by_author]
    wanted = [
        np.where(own < _SHORTEST, own / _SHORTEST, np.ceil(own / PIECE - 0.5).clip(1)).sum() for own in sizes
    ]
    piece = known.lengths.sum() / sum(wanted)
    most = most or int(min(_MOST_PIECES, _MOST_TOKENS / piece))
    quota = max(fair_share(np.ceil(wanted).astype(np.intp), most), 1 + tested)
    parts = _PARTS if tested else 1
    bundles, rank, found = known.works.copy(), np.argsort(known.order), []
    for author, (texts, own) in enumerate(zip(by_author, sizes, strict=True)):
        # Over the quota, short works are bundled rather than thrown away. A few bundles must remain to test.
        shortest = (
            min(own.sum() / quota, PIECE) if wanted[author] > quota else min(_SHORTEST, own.sum() / parts)
        )
        bundle = _bundled(own, shortest)[_numbered(known.works[texts])]
        units = np.split(texts[np.argsort(bundle, kind="stable")], np.cumsum(np.bincount(bundle))[:-1])
        fewest, spans = 2 if len(units) == 1 and tested else 1, []
        for unit in units:
            bundles[unit] = known.works[unit[0]]
            spans += [(unit, *span) for span in pairwise(cuts(known.lengths[unit].sum(), PIECE, fewest))]
        for unit, start, stop in (spans[at] for at in spaced(len(spans), quota)):
            found.append(
                (
                    bundles[unit[0]],
                    rank[unit[0]],
                    start,
                    stop - start,
                    author,
                    _read(known, unit, start, stop),
                )
            )
    *numbers, pieces = zip(*sorted(found), strict=True)
    works, _, _, lengths, labels = np.array(numbers, np.intp)
    return Samples(list(pieces), lengths, labels, works, _groups(works, labels), bundles)


def _numbered(runs: Places) -> Places:
    """From 0, a new number for each run of equal values."""
    return np.cumsum(np.diff(runs, prepend=-1) != 0) - 1


def _bundled(sizes: np.ndarray, shortest: float) -> Places:
    """A number from 0 for each work. Those under `shortest` share theirs, in runs of about that size.

    >>> _bundled(np.array([50, 900, 60, 40, 50]), 100).tolist()
    [1, 0, 1, 2, 2]
    """
    short = sizes * (sizes < shortest)
    runs = (np.cumsum(short) - short / 2) * max(round(short.sum() / shortest), 1) // max(short.sum(), 1)
    return np.unique(np.where(short, len(sizes) + runs, np.arange(len(sizes))), return_inverse=True)[1]


def _groups(works: Places, labels: Places) -> Places:
    """Number the pieces by work, but cut an author's only work in parts: they must stay a candidate."""
    parts = np.zeros(len(works), np.intp)
    for author in np.flatnonzero(np.bincount(np.unique([labels, works], axis=1)[0]) == 1):
        own = np.flatnonzero(labels == author)
        parts[own] = np.arange(len(own)) * _PARTS // len(own)
    return _numbered(works * _PARTS + parts)


def _read(known: Candidates, texts: Places, start: int, stop: int) -> str:
    """Tokens `start` to `stop` of some texts laid end to end."""
    bounds = offsets(known.lengths[texts])
    touched = np.flatnonzero((bounds[:-1] < stop) & (bounds[1:] > start))
    return "\n\n".join(
        excerpt(known.corpus, texts[at], max(start - bounds[at], 0), stop - bounds[at]) for at in touched
    )
