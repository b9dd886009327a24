"""The hands that a text shows by itself, weighed against those that the known texts show in it."""

from dataclasses import dataclass, replace

import numpy as np

from attribution.arrays import Floats
from attribution.methods.attribute.stretches import Stretches
from attribution.methods.hands.book import Constraints, Labels
from attribution.methods.hands.continuous import TextSplits
from attribution.methods.hands.counting import FIRM
from attribution.methods.hands.naming import Name, distinct, name_hands
from attribution.methods.sequences.blocks import Blocks
from attribution.reading import Corpus

# A division among known authors pays for each hand and each change, in log odds, and gains what the text
# itself says for it: this weight times the log odds of several hands, within bounds.
_HAND_COST, _CHANGE_COST = 4.5, 0.5
_OWN_WEIGHT, _OWN_BOUND = 1.5, 2.0


@dataclass(frozen=True, eq=False)
class Hands:
    """Coarse blocks × hands, a name for each hand, and the known authors' evidence along the text."""

    posteriors: Floats
    names: list[Name]
    scan: Stretches | None = None

    def emissions(self, blocks: Blocks) -> Floats | float:
        """Blocks × hands: the log likelihoods that the known texts add, if they hold every hand."""
        if self.scan is None or not all(name.author in self.scan.authors for name in self.names):
            return 0.0
        return self.scan.emissions(blocks)[:, [self.scan.authors.index(name.author) for name in self.names]]


@dataclass(frozen=True, eq=False)
class Reconciler:
    """All that is known of one text. The marked hands come first in every division.

    Attributes:
        scan: The known authors along the text, if there are two or more.
        authors: Their number, if the user gave it.
    """

    splits: TextSplits
    marks: Constraints
    known: Corpus
    scan: Stretches | None
    authors: int | None

    def hands(self, number: int) -> Hands:
        """The best division, given that the text by itself suggests so many hands."""
        own = self._named(self._used(self.splits.split(number))[0])
        # Where a hand may be someone else, the known texts say little about its seams.
        unsure = len(own.names) > 1 and not all(name.sure for name in own.names)
        stands = unsure and (self.splits.several > FIRM or not all(name.author for name in own.names))
        if (rival := self._among_known()) is not None and rival.shape[1] >= len(own.names) + stands:
            own = self._named(rival)
        elif stands:
            own = replace(own, scan=None)
        return replace(own, names=distinct(own.names))

    def _named(self, posteriors: Floats) -> Hands:
        """With a name for each hand. Hands that are one author's are joined, unless their number is given."""
        blocks, labels = self.splits.windows.coarse.blocks, posteriors.argmax(axis=1)
        names = [Name(author, True, 1.0) for author in self.marks.authors]
        if posteriors.shape[1] > len(names):
            texts = [blocks.joined(labels == hand) for hand in range(posteriors.shape[1])]
            names += name_hands(texts, self.known)[len(names) :]
        kept, firm = distinct(names), self.splits.several > FIRM
        owners = [
            at
            if kept[at].author or not name.author or self.authors or (firm and not name.sure)
            else [each.author for each in kept].index(name.author)
            for at, name in enumerate(names)
        ]
        left = sorted(set(owners))
        return Hands(posteriors @ np.equal.outer(owners, left), [names[at] for at in left], self.scan)

    def _among_known(self) -> Floats | None:
        """The best of the divisions in which every hand is a known author, if any will do."""
        if (scan := self.scan) is None or not set(self.marks.authors) <= set(scan.authors):
            return None
        blocks = self.splits.windows.coarse.blocks
        emissions = scan.emissions(blocks)  # Blocks × known authors.
        # One author throughout, the known texts' own path, and each of the text's own splits.
        splits = [self.splits.split(1), *self.splits.best.values()]
        starts = [(split.T @ emissions).argmax(axis=1)[split.argmax(axis=1)] for split in splits]
        starts.append(scan.path[scan.blocks.holding(blocks.middles)])
        marked = [scan.authors.index(author) for author in self.marks.authors]
        found = [self._refined(start, marked, emissions) for start in np.unique(starts, axis=0)]
        fitting = [pair for pair in found if self.authors in (None, pair[0].shape[1])]
        return max(fitting, key=lambda pair: pair[1])[0] if fitting else None

    def _refined(self, start: Labels, marked: list[int], emissions: Floats) -> tuple[Floats, float]:
        """From a known author for each block: better posteriors, and their worth in log odds."""
        authors = np.array(list(dict.fromkeys([*marked, *start.tolist()])))
        posteriors = np.equal.outer(start, authors).astype(float)
        if len(authors) > 1:
            posteriors, used = self._used(
                self.splits.windows.coarse.refine(posteriors, emissions[:, authors])
            )
            authors = authors[used]
        path = authors[posteriors.argmax(axis=1)]
        worth = emissions[np.arange(len(path)), path].sum() - _CHANGE_COST * np.count_nonzero(np.diff(path))
        if len(authors) > 1:
            own = np.clip(self.splits.log_odds(posteriors), -_OWN_BOUND, _OWN_BOUND)
            worth += _OWN_WEIGHT * own - _HAND_COST * (len(authors) - 1)
        return posteriors, float(worth)

    def _used(self, posteriors: Floats) -> tuple[Floats, Labels]:
        """The posteriors of the hands that are marked or lead somewhere, and which those are."""
        used = np.union1d(posteriors.argmax(axis=1), np.arange(len(self.marks.authors)))
        return posteriors[:, used] / posteriors[:, used].sum(axis=1, keepdims=True), used
