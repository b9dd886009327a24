"""Kernel ridge regression, with the closed forms that make held-out scores almost free."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import get_lapack_funcs

from attribution.methods.base import Floats

_PENALTY = 0.01  # Against a kernel whose diagonal averages 1.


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

    Args:
        root: From `inverse_root`.
        groups: Pieces that are held out together share a number, and lie side by side.

    Attributes:
        mix: Pieces × authors; a kernel row times this gives raw scores.
        held_out: Each piece's raw scores from the model without its group.
    """

    def __init__(
        self, root: Floats, labels: NDArray[np.intp], groups: NDArray[np.intp], authors: int
    ) -> None:
        self._root = root
        targets = np.eye(authors, dtype=root.dtype)[labels]
        self.mix = root.T @ (root @ targets)
        self._errors = self.mix / np.einsum("ij,ij->j", root, root)[:, None]
        bounds = np.flatnonzero(np.diff(groups, prepend=-1, append=-1))
        for at in np.flatnonzero(np.diff(bounds) > 1):
            group = slice(bounds[at], bounds[at + 1])
            block = root[group.start :, group]
            self._errors[group] = np.linalg.solve(block.T @ block, self.mix[group])
        self.held_out = targets - self._errors

    def without(self, pieces: NDArray[np.intp]) -> Floats:
        """The mix of the model without these pieces."""
        block = self._root[:, pieces]
        mix: Floats = self.mix - self._root.T @ (block @ np.linalg.solve(block.T @ block, self.mix[pieces]))
        return mix

    def without_own(self, rows: Floats, own: NDArray[np.bool_]) -> Floats:
        """Raw scores for kernel rows, each from the model without the one group that `own` marks for it."""
        needed = np.flatnonzero(own.any(axis=0))
        pulls = rows @ self._root.T @ self._root[:, needed] * own[:, needed]
        scores: Floats = rows @ self.mix - pulls @ self._errors[needed]
        return scores
