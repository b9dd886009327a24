"""The pieces of known text that the default method learns from."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from attribution.features.pieces import PIECE, cuts, excerpt, fair_share, spaced
from attribution.features.tokens import offsets
from attribution.methods.base import Places
from attribution.methods.candidates import MOST_WORKS, Candidates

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
    found = []
    for author, own in enumerate(known.works_by_author):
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
        spans = [spans[at] for at in spaced(len(spans), quota)]
        for at, (unit, start, stop) in enumerate(spans):
            part = at * _PARTS // len(spans) if len(own) < 2 else 0
            text, piece = _read(known, unit, start, stop)
            found.append((known.works[unit[0]], part, piece, stop - start, text, author))
    rank = np.argsort(known.order)
    found.sort(key=lambda row: (row[0], row[1], rank[row[4]] if row[4] >= 0 else -1))
    works, parts, pieces, lengths, texts, labels = (list(column) for column in zip(*found, strict=True))  # type: ignore[assignment]
    groups = np.unique(np.array(works) * _PARTS + parts, return_inverse=True)[1]
    return Samples(pieces, np.array(lengths), np.array(texts), np.array(labels), np.array(works), groups)


def _read(known: Candidates, texts: Places, start: int, stop: int) -> tuple[int, str]:
    """Tokens `start` to `stop` of some texts laid end to end, and the text if there is only one."""
    bounds = offsets(known.lengths[texts])
    touched = np.flatnonzero((bounds[:-1] < stop) & (bounds[1:] > start))
    parts = [
        excerpt(known.corpus, texts[at], max(start - bounds[at], 0), stop - bounds[at]) for at in touched
    ]
    return texts[touched[0]] if len(touched) == 1 else -1, "\n\n".join(parts)
