"""Neighbouring chapters tend to share a hand, in some books."""

import numpy as np

from attribution.arrays import Matrix
from attribution.methods.hands.book import UNLABELLED, Labels
from attribution.methods.hands.partition import one_hot_of, squared_distances
from attribution.methods.sequences.hmm import forward_backward

_TEMPERING = 0.5  # Neighbours share topics too, so their likelihoods are not independent.


def persistence(labels: Labels) -> float:
    """Cohen's kappa between each label and the next, less two standard errors (2 / √n), and at least 0.

    >>> persistence(np.array([0, 1, 1, 0] * 9)), round(persistence(np.repeat([0, 1], 18)), 2)
    (0.0, 0.61)
    """
    chance = ((np.bincount(labels) / len(labels)) ** 2).sum()
    kappa = ((labels[1:] == labels[:-1]).mean() - chance) / (1 - chance)
    return max(0.0, float(kappa - 2 / np.sqrt(len(labels))))


def smooth_labels(kernel: Matrix, labels: Labels, fixed: Labels) -> Labels:
    """Let neighbours settle doubtful chapters, as far as this book's hands come in runs.

    The emissions are Gaussian about each cluster's centroid, with one variance: in terms of the kernel,
    log p(x | hand) = (⟨x, c⟩ − ⟨c, c⟩ / 2) / variance, where the centroid c leaves x out.

    Args:
        kernel: Chapters × chapters.
        fixed: The label that each chapter must keep, or `UNLABELLED`.
    """
    sizes, stay = np.bincount(labels), persistence(labels)
    if not stay or sizes.min() < 2:
        return labels
    one_hot = one_hot_of(labels)  # Chapters × hands.
    to_centroids = kernel @ one_hot / (sizes - one_hot)  # Chapters × hands.
    gram = one_hot.T @ to_centroids / sizes[:, None]  # Hands × hands: the centroids' products.
    distances = squared_distances(gram)
    residuals = to_centroids - gram[labels]
    squares = ((residuals - residuals[one_hot > 0][:, None]) ** 2).sum()
    variance = max(squares / max(distances[labels].sum(), 1e-9), 1e-9)
    log_likelihoods = _TEMPERING * (to_centroids - gram.diagonal() / 2) / variance
    log_likelihoods[(fixed != UNLABELLED)[:, None] & (one_hot == 0)] = -np.inf
    smoothed: Labels = forward_backward(log_likelihoods, 1 - stay).argmax(axis=1)
    return smoothed if len(set(smoothed)) == len(sizes) else labels
