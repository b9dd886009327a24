"""Pieces of text as points in a space of style that is learned from the known pieces."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.arrays import Matrix
from attribution.features.style.lexicon import Lexicon
from attribution.features.style.scan import Scan, batched
from attribution.features.style.vectoriser import Features, Vectoriser, count_views, squared_norms
from attribution.features.style.views import VIEWS
from attribution.features.style.weighting import learn_features
from attribution.features.tokens import batches, offsets
from attribution.memory import trim
from attribution.parallel import each

_BLOCK = 400  # Known pieces compared at a time.


class StyleSpace:
    """The known pieces' vectors, with every view side by side, and dot products with them.

    Args:
        groups: The work that each piece comes from.
        labels: Each piece's author, used only to tell public names from one author's own.
        weights: Each view's weight in a dot product, by name.
    """

    def __init__(
        self,
        pieces: Sequence[str],
        groups: NDArray[np.intp],
        labels: NDArray[np.intp],
        weights: Mapping[str, float],
        *,
        as_typed: bool,
    ) -> None:
        scans = list(each(lambda batch: Scan(batch, as_typed), batched(pieces), "Reading the known texts"))
        bits = int(np.clip(np.log2(sum(len(scan.words) for scan in scans)) + 6, 18, 22))
        lexicon = Lexicon.learn(scans, labels, bits)
        waiting = dict(enumerate(scans))  # Each scan goes once it is counted, and each count once weighed.
        del scans
        task = "Counting habits in the known texts"
        counted = each(lambda at: count_views(waiting.pop(at), lexicon), list(waiting), task)
        by_view = [list(counts) for counts in zip(*counted, strict=True)]

        def learn(view: int) -> tuple[Features, Matrix, sparse.csr_array]:
            return learn_features(by_view[view], groups, bits, weights[VIEWS[view].name])

        # For each view, pieces × frequent features; and over all views, rare features × pieces.
        features, self._frequent, rare = zip(*each(learn, range(len(VIEWS)), "Weighing habits"), strict=True)
        self._rare = sparse.vstack(rare, format="csr")
        self._rare_bounds = offsets([own.shape[0] for own in rare])
        self.vectoriser = Vectoriser(lexicon, features, as_typed)
        trim()  # The counts were several times the size of what is kept.
        self.width = sum(len(own.weights) for own in features)

    def gram(self) -> Matrix:
        """Known pieces × known pieces."""
        rare = self._rare.T.tocsr()
        size = rare.shape[0]
        gram = np.zeros((size, size), np.float32)

        def fill(block: slice) -> None:
            # Only the part on and below the diagonal is computed.
            earlier = slice(block.stop)
            part = (rare[block] @ self._rare[:, earlier]).toarray()
            for frequent in self._frequent:
                part += frequent[block] @ frequent[earlier].T
            gram[block, earlier], gram[earlier, block] = part, part.T

        list(each(fill, batches(np.ones(size, int), _BLOCK)[::-1], "Comparing the known texts"))
        trim()
        return gram

    def products(self, pieces: Sequence[str], task: str) -> Iterator[tuple[Matrix, Matrix]]:
        """For batch after batch: pieces × known pieces, and each piece's squared norm."""

        def compare(batch: Sequence[str]) -> tuple[Matrix, Matrix]:
            views = list(zip(self.vectoriser(batch), self._frequent, strict=True))
            rare = sparse.hstack([rows[:, known.shape[1] :] for rows, known in views], format="csr")
            dots = (rare @ self._rare).toarray()
            for rows, known in views:
                dots += rows[:, : known.shape[1]].toarray() @ known.T
            return dots, np.sum([squared_norms(rows) for rows, _ in views], axis=0)

        return each(compare, batched(pieces), task)

    def primal(self, dual_coef: Matrix) -> list[Matrix]:
        """For each view, the coefficients on its features that come to the same as `products @ dual_coef`."""

        def of_view(view: int) -> Matrix:
            rare = self._rare[self._rare_bounds[view] : self._rare_bounds[view + 1]]
            return np.concatenate([self._frequent[view].T @ dual_coef, rare @ dual_coef])

        return list(each(of_view, range(len(VIEWS)), "Weighing habits by author"))

    def project(
        self, pieces: Sequence[str], coef: list[Matrix], task: str
    ) -> Iterator[tuple[Matrix, Matrix]]:
        """As `products`, times the dual coefficients behind `coef`: much faster if those have few columns."""

        def weigh(batch: Sequence[str]) -> tuple[Matrix, Matrix]:
            views = self.vectoriser(batch)
            scores = np.sum([rows @ own for rows, own in zip(views, coef, strict=True)], axis=0)
            return scores, np.sum([squared_norms(rows) for rows in views], axis=0)

        return each(weigh, batched(pieces), task)
