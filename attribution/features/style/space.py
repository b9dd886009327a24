"""Pieces of text as points in a space of style that is learned from the known pieces."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from attribution.arrays import Matrix
from attribution.features.style.bands import Band
from attribution.features.style.lexicon import Lexicon
from attribution.features.style.scan import Scan, batched
from attribution.features.style.vectoriser import Features, Vectoriser, count_views, squared_norms
from attribution.features.style.views import VIEWS
from attribution.features.style.weighting import learn_features
from attribution.features.tokens import batches
from attribution.heap import expect_model, trim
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
        expect_model(sum(map(len, pieces)))
        scans = list(each(lambda batch: Scan(batch, as_typed), batched(pieces), "Reading the known texts"))
        bits = int(np.clip(np.log2(sum(len(scan.words) for scan in scans)) + 6, 18, 22))
        lexicon = Lexicon.learn(scans, labels, bits)
        waiting = dict(enumerate(scans))  # Each scan goes once it is counted, and each count once weighed.
        del scans
        task = "Counting habits in the known texts"
        counted = each(lambda at: count_views(waiting.pop(at), lexicon), list(waiting), task)
        by_view = [list(counts) for counts in zip(*counted, strict=True)]

        def learn(view: int) -> tuple[Features, list[Band]]:
            trim()  # Of the earlier views' counts, which were larger than what is kept of them.
            return learn_features(by_view[view], groups, bits, weights[VIEWS[view].name])

        features, bands = zip(*each(learn, range(len(VIEWS)), "Weighing habits"), strict=True)
        self._bands = [(view, band) for view, own in enumerate(bands) for band in own]
        self._size = len(pieces)
        self.vectoriser = Vectoriser(lexicon, features, as_typed)

    def gram(self) -> Matrix:
        """Known pieces × known pieces."""
        gram = np.zeros((self._size, self._size), np.float32)

        def fill(block: slice) -> None:
            part = sum(band.gram(block) for _, band in self._bands)
            gram[block, : block.stop], gram[: block.stop, block] = part, np.transpose(part)

        list(each(fill, batches(np.ones(self._size, int), _BLOCK)[::-1], "Comparing the known texts"))
        return gram

    def products(self, pieces: Sequence[str], task: str) -> tuple[Matrix, Matrix]:
        """Pieces × known pieces, and each piece's squared norm."""
        return self._measured(pieces, lambda views: self._products(views, self._bands), task)

    def project(self, pieces: Sequence[str], dual_coef: Matrix, task: str) -> tuple[Matrix, Matrix]:
        """As `products`, times `dual_coef`: much faster if there are many pieces and few columns."""
        primal = [own for own in self._bands if own[1].primal_pays(len(pieces), dual_coef.shape[1])]
        dual = [own for own in self._bands if own not in primal]
        coefs = list(each(lambda own: own[1].values @ dual_coef, primal, "Weighing habits by author"))

        def weigh(views: list[sparse.csr_array]) -> Matrix:
            scores = self._products(views, dual) @ dual_coef
            for (view, band), coef in zip(primal, coefs, strict=True):
                scores += views[view][:, band.columns] @ coef
            return scores

        return self._measured(pieces, weigh, task)

    def primal(self, dual_coef: Matrix) -> list[Matrix]:
        """For each view, the coefficients on its features that come to the same as `products @ dual_coef`."""
        coefs = [np.zeros_like(features.weights) for features in self.vectoriser.features]
        for view, band in self._bands:
            coefs[view][band.columns] = band.values @ dual_coef
        return coefs

    def _products(self, views: list[sparse.csr_array], bands: list[tuple[int, Band]]) -> Matrix:
        dots = np.zeros((views[0].shape[0], self._size), np.float32)
        for view, band in bands:
            dots += band.products(views[view])
        return dots

    def _measured(
        self, pieces: Sequence[str], measure: Callable[[list[sparse.csr_array]], Matrix], task: str
    ) -> tuple[Matrix, Matrix]:
        """A row for each piece, from its vectors; and its squared norm."""

        def of_batch(batch: Sequence[str]) -> tuple[Matrix, Matrix]:
            views = self.vectoriser(batch)
            return measure(views), np.sum([squared_norms(rows) for rows in views], axis=0)

        rows, squares = zip(*each(of_batch, batched(pieces), task), strict=True)
        return np.concatenate(rows), np.concatenate(squares)
