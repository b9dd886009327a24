"""The pieces of known text that the default method learns from."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from attribution.features.pieces import PIECE, cuts, excerpt, fair_share, spaced
from attribution.features.tokens import offsets
from attribution.methods.scorers.base import Places
from attribution.methods.scorers.candidates import MOST_WORKS, Candidates

_PARTS = 4


@dataclass(frozen=True, eq=False)
class Samples:
    """Pieces of about 1,000 tokens, work by work.

    Attributes:
        texts: The known text that each piece is from, or -1 if it joins several.
        groups: Pieces that are held out together: a work, or a quarter of an author's only work.
    """

    pieces: list[str]
    lengths: Places
    texts: Places
    labels: Places
    works: Places
    groups: Places


def sample(known: Candidates) -> Samples:
    """Cut the known texts. If that gives too many pieces, the largest authors give an even sample."""
    order = known.order[known.lengths[known.order] > 0]
    wanted = np.bincount(known.labels[order], np.maximum(np.round(known.lengths[order] / PIECE), 1))
    quota = max(fair_share(wanted.astype(np.intp), MOST_WORKS), 2)
    rank, found = np.argsort(known.order), []
    for author in range(len(known.authors)):
        texts = order[known.labels[order] == author]
        # Over the quota, a work's short texts are joined rather than thrown away.
        edges = np.flatnonzero(np.diff(known.works[texts])) + 1 if wanted[author] > quota else len(texts)
        units = np.split(texts, edges)
        fewest = 2 if len(units) == 1 else 1
        spans = [
            (unit, *span)
            for unit in units
            for span in pairwise(cuts(known.lengths[unit].sum(), PIECE, fewest))
        ]
        for unit, start, stop in (spans[at] for at in spaced(len(spans), quota)):
            found.append((rank[unit[0]], start, *_read(known, unit, start, stop), stop - start))
    found.sort()
    firsts, texts, lengths = (np.array([row[column] for row in found]) for column in (0, 2, 4))
    labels, works = known.labels[known.order[firsts]], known.works[known.order[firsts]]
    return Samples([row[3] for row in found], lengths, texts, labels, works, hold_out_groups(works, labels))


def hold_out_groups(works: Places, labels: Places) -> Places:
    """Number the pieces by work, but cut an author's only work in parts: they must stay a candidate."""
    parts = np.zeros(len(works), np.intp)
    authors, counts = np.unique(
        np.unique(labels * (works.max() + 1) + works) // (works.max() + 1), return_counts=True
    )
    for author in authors[counts == 1]:
        own = np.flatnonzero(labels == author)
        parts[own] = np.arange(len(own)) * _PARTS // len(own)
    return np.cumsum(np.diff(works * _PARTS + parts, prepend=-1) != 0) - 1


def _read(known: Candidates, texts: Places, start: int, stop: int) -> tuple[int, str]:
    """Tokens `start` to `stop` of some texts laid end to end, and the text if there is only one."""
    bounds = offsets(known.lengths[texts])
    touched = np.flatnonzero((bounds[:-1] < stop) & (bounds[1:] > start))
    parts = [
        excerpt(known.corpus, texts[at], max(start - bounds[at], 0), stop - bounds[at]) for at in touched
    ]
    return texts[touched[0]] if len(touched) == 1 else -1, "\n\n".join(parts)
