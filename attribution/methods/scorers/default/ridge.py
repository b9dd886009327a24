"""Kernel ridge regression, with the closed forms that make held-out scores almost free."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import get_lapack_funcs

from attribution.methods.scorers.base import Floats, Places

_PENALTY = 0.01  # Against a kernel whose diagonal averages 1.
_DISCOUNT = 0.2  # How much of the plain likeness to take off, against the spread of the scores.


class Kernel:
    """Centres and scales likenesses to the known pieces, and adds 1 for the intercept."""

    def __init__(self, among_known: Floats) -> None:
        self._means = among_known.mean(axis=0, dtype=np.float64).astype(among_known.dtype)
        self._variance = max(float(among_known.diagonal().mean() - self._means.mean()), 1e-6)
        self._means -= self._means.mean()

    def __call__(self, likeness: Floats) -> Floats:
        rows = likeness - self._means
        rows -= rows.mean(axis=1, keepdims=True) - self._variance
        rows /= self._variance
        return rows

    def unfold(self, mix: Floats) -> tuple[Floats, Floats]:
        """Weights and a constant for which `likeness @ weights + constant` is `self(likeness) @ mix`."""
        weights = (mix - mix.mean(axis=0)) / self._variance
        return weights, mix.sum(axis=0) - self._means @ weights


def inverse_root(kernel: Floats) -> Floats:
    """The lower triangle R with `R.T @ R` the inverse of the penalised kernel.

    Its top left corners do the same for the first so many pieces, so one serves a whole learning curve.
    """
    factor, invert = get_lapack_funcs(("potrf", "trtri"), (kernel,))
    penalised = np.array(kernel.T, order="F")
    penalised[np.diag_indices(len(kernel))] += _PENALTY
    root: Floats = invert(factor(penalised, lower=True, overwrite_a=True)[0], lower=True, overwrite_c=True)[0]
    return root


class Ridge:
    """Regresses one column an author, 1 for their pieces and 0 for the rest, on the kernel.

    A little of the plain mean likeness to each author is then taken off. That likeness is ruled by what
    varies most between texts, such as genre and subject, and the regression leaves some of it in.

    Args:
        root: The `inverse_root` of the kernel.
        groups: Pieces that are held out together share a number, and lie side by side.

    Attributes:
        mix: Pieces × authors; a kernel row times this gives raw scores.
        held_out: Each piece's raw scores from the model without its group, at the full model's intercept.
    """

    def __init__(self, kernel: Floats, root: Floats, labels: Places, groups: Places, authors: int) -> None:
        self._root = root
        self._targets = np.eye(authors, dtype=root.dtype)[labels]
        self._fit = root.T @ (root @ self._targets)
        self._errors = self._fit / np.einsum("ij,ij->j", root, root)[:, None]
        bounds = np.flatnonzero(np.diff(groups, prepend=-1, append=-1))
        for at in np.flatnonzero(np.diff(bounds) > 1):
            group = slice(bounds[at], bounds[at + 1])
            block = root[group.start :, group]
            self._errors[group] = np.linalg.solve(block.T @ block, self._fit[group])
        # Holding out a work also makes its author a smaller part of the whole, which lowers their score for
        # any text at all. That is no fault of the method, so it is given back.
        shifts = (root.T @ root.sum(axis=1))[:, None] * self._errors
        self._shifts = np.repeat(np.add.reduceat(shifts, bounds[:-1]), np.diff(bounds), axis=0)
        scores = self._targets - self._errors + self._shifts
        means = self._means(kernel, groups[:, None] == groups)
        self._discount = min(_DISCOUNT * _spread(scores) / (_spread(means) + 1e-9), 1)
        self.mix = self._fit - self._discount * self._targets / np.maximum(self._targets.sum(axis=0), 1)
        self.held_out = scores - self._discount * means

    def without(self, pieces: Places) -> Floats:
        """The mix of the model without these pieces."""
        block, members = self._root[:, pieces], self._targets.copy()
        fit = self._fit - self._root.T @ block @ np.linalg.solve(block.T @ block, self._fit[pieces])
        members[pieces] = 0
        mix: Floats = fit - self._discount * members / np.maximum(members.sum(axis=0), 1)
        return mix

    def without_own(self, rows: Floats, own: NDArray[np.bool_]) -> Floats:
        """Raw scores for kernel rows, each from the model without the one group that `own` marks for it."""
        needed = np.flatnonzero(own.any(axis=0))
        pulls = rows @ self._root.T @ self._root[:, needed] * own[:, needed]
        scores: Floats = rows @ self._fit - pulls @ self._errors[needed] + self._shifts[own.argmax(axis=1)]
        return scores - self._discount * self._means(rows, own)

    def _means(self, rows: Floats, own: NDArray[np.bool_]) -> Floats:
        """Each row's mean over each author's pieces, but for its own group."""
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
