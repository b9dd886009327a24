"""Kernel ridge regression, with the closed forms that make held-out scores almost free.

With K the kernel of n pieces, Y their authors one-hot (n × authors) and G = (K + αI)⁻¹, the dual
coefficients are GY. Leaving out a group g gives the residuals (G_gg)⁻¹ (GY)_g on it (Rifkin and Lippert).
"""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import get_lapack_funcs

from attribution.arrays import Floats, Places

ALPHA = 0.01
"""The penalty, against a kernel whose diagonal averages 1."""
_DISCOUNT = 0.2  # How much of the mean similarity to take off, against the spread of the scores.


class KernelCentrer:
    """Centres products with the known pieces, scales them to unit variance, and adds 1 for an intercept."""

    def __init__(self, gram: Floats) -> None:
        self._means = gram.mean(axis=0, dtype=np.float64).astype(gram.dtype)
        self._variance = max(float(gram.diagonal().mean() - self._means.mean()), 1e-6)
        self._means -= self._means.mean()

    def __call__(self, products: Floats) -> Floats:
        """From pieces × known pieces to kernel rows of that shape."""
        rows = products - self._means
        rows -= rows.mean(axis=1, keepdims=True) - self._variance
        rows /= self._variance
        return rows

    def uncentred(self, dual_coef: Floats) -> tuple[Floats, Floats]:
        """`coef` and `intercept` such that `products @ coef + intercept` is `self(products) @ dual_coef`."""
        coef = (dual_coef - dual_coef.mean(axis=0)) / self._variance
        return coef, dual_coef.sum(axis=0) - self._means @ coef


def inverse_cholesky(kernel: Floats) -> Floats:
    """The lower triangle R for which `R.T @ R` is G."""
    factor, invert = get_lapack_funcs(("potrf", "trtri"), (kernel,))
    penalised = np.array(kernel.T, order="F")
    penalised[np.diag_indices(len(kernel))] += ALPHA
    root: Floats = invert(factor(penalised, lower=True, overwrite_a=True)[0], lower=True, overwrite_c=True)[0]
    return root


class Ridge:
    """Regresses one column an author on the kernel, and takes off a little of the mean kernel with each.

    That mean is ruled by what varies most between texts, such as genre and subject, and the regression
    leaves some of it in.

    Args:
        kernel: Pieces × pieces.
        groups: Pieces that are held out together share a number, and lie side by side.

    Attributes:
        dual_coef: Pieces × authors; a kernel row times this gives raw scores.
        held_out: Pieces × authors: raw scores without the piece's group, at the full model's intercept.
    """

    def __init__(self, kernel: Floats, labels: Places, groups: Places, authors: int) -> None:
        self._inverse_cholesky = root = inverse_cholesky(kernel)
        self._targets = np.eye(authors, dtype=root.dtype)[labels]
        self._plain_coef = root.T @ (root @ self._targets)
        self._residuals = self._plain_coef / np.einsum("ij,ij->j", root, root)[:, None]
        bounds = np.flatnonzero(np.diff(groups, prepend=-1, append=-1))
        for at in np.flatnonzero(np.diff(bounds) > 1):
            group = slice(bounds[at], bounds[at + 1])
            block = root[group.start :, group]
            self._residuals[group] = np.linalg.solve(block.T @ block, self._plain_coef[group])
        # Holding out a work also makes its author a smaller part of the whole, which lowers their score for
        # any text at all. That is no fault of the method, so it is given back.
        shifts = (root.T @ root.sum(axis=1))[:, None] * self._residuals
        self._intercept_shifts = np.repeat(np.add.reduceat(shifts, bounds[:-1]), np.diff(bounds), axis=0)
        scores = self._targets - self._residuals + self._intercept_shifts
        means = self._means(kernel, groups[:, None] == groups)
        self.discount = min(_DISCOUNT * _spread(scores) / (_spread(means) + 1e-9), 1)
        self.dual_coef = self._discounted(self._plain_coef, self._targets)
        self.held_out = scores - self.discount * means

    def dual_coef_without(self, pieces: Places) -> Floats:
        if not len(pieces):
            return self.dual_coef
        root, members = self._inverse_cholesky, self._targets.copy()
        block, members[pieces] = root[:, pieces], 0
        removed = root.T @ block @ np.linalg.solve(block.T @ block, self._plain_coef[pieces])
        return self._discounted(self._plain_coef - removed, members)

    def predict_held_out(self, rows: Floats, own: NDArray[np.bool_]) -> Floats:
        """Raw scores for kernel rows, each from the model without the one group that `own` marks for it."""
        root, needed = self._inverse_cholesky, np.flatnonzero(own.any(axis=0))
        leverage = rows @ root.T @ root[:, needed] * own[:, needed]
        scores: Floats = rows @ self._plain_coef - leverage @ self._residuals[needed]
        return scores + self._intercept_shifts[own.argmax(axis=1)] - self.discount * self._means(rows, own)

    def _discounted(self, coef: Floats, members: Floats) -> Floats:
        discounted: Floats = coef - self.discount * members / np.maximum(members.sum(axis=0), 1)
        return discounted

    def _means(self, rows: Floats, own: NDArray[np.bool_]) -> Floats:
        """Rows × authors: the mean over each author's pieces, but for the row's own group."""
        row, piece = np.nonzero(own)
        sums, counts = rows @ self._targets, np.tile(self._targets.sum(axis=0), (len(rows), 1))
        cells = row, self._targets.argmax(axis=1)[piece]
        np.subtract.at(sums, cells, rows[row, piece])
        np.subtract.at(counts, cells, 1)
        means: Floats = np.where(counts > 0, sums / np.maximum(counts, 1), 1)  # The kernel's mean is 1.
        return means


def _spread(scores: Floats) -> float:
    centred = scores - scores.mean(axis=0)
    return float((centred - centred.mean(axis=1, keepdims=True)).std())
