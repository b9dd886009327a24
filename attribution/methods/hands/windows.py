"""A continuous text judged by itself: which of its sentences go together.

The text is cut into windows, which are clustered as chapters are. Expectation-maximisation then moves the
seams to where the style changes: each block is scored against each hand's centroid, which leaves out the
block's own window, and a hidden Markov model turns the scores into posteriors.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import sparse

from attribution.arrays import Floats, Matrix, Places
from attribution.features.tokens import Tokens
from attribution.methods.hands.book import UNLABELLED, Labels
from attribution.methods.hands.partition import cohesion, k_means, kernel_of, squared_distances
from attribution.methods.hands.profiles import Features, Profiles
from attribution.methods.sequences.blocks import Blocks
from attribution.methods.sequences.hmm import forward_backward


@dataclass(frozen=True)
class _Scale:
    """Windows of about `size` tokens, and the bonus for two neighbours, in the kernel's deviations."""

    size: int
    fewest: int
    most: int
    bonus: float


# Short windows catch short stretches. In long ones more of what one writer varies is damped.
_SCALES = (_Scale(350, 20, 240, 2), _Scale(700, 14, 120, 1), _Scale(1400, 10, 60, 0))
_STARTS = 24
_MOST_ROUNDS = 8
_TEMPERING = 0.7  # Neighbouring blocks share their subject, so their likelihoods are not independent.
_USUAL_STRETCH = 2_000  # Tokens; or a fortieth of the text, if that is more.


class Windows:
    """One text's windows at each scale. The finest are those that the centroids are made of.

    Attributes:
        bounds: For each scale, the windows' bounds in tokens.
        fixed: For each token, the label that the user gave it, or `UNLABELLED`.
    """

    def __init__(self, sentences: Blocks, vocabulary: np.ndarray, fixed: Labels) -> None:
        self.sentences, self.fixed = sentences, fixed
        tokens = len(sentences.ids)
        counts = [int(np.clip(tokens // scale.size, scale.fewest, scale.most)) for scale in _SCALES]
        self.bounds = [np.linspace(0, tokens, count + 1).astype(np.intp) for count in counts]
        self.features = Features.of(Tokens(sentences.ids, sentences.places, self.bounds[0], vocabulary))

    @cached_property
    def profiles(self) -> list[Profiles]:
        return [self.features.profiles(bounds, half_weight=1) for bounds in self.bounds]

    @cached_property
    def kernels(self) -> list[Matrix]:
        return [kernel_of(profiles.style) for profiles in self.profiles]

    @cached_property
    def discriminants(self) -> Matrix:
        """Windows × features."""
        return self.profiles[0].discriminants(np.arange(len(self.profiles[0].sizes)))

    @cached_property
    def coarse(self) -> "Chain":
        """Blocks of several sentences, for the search."""
        parts = min(len(self.sentences.ids) // 60, 2 * _SCALES[0].most)
        return Chain(self, replace(self.sentences, bounds=self.sentences.even_bounds(parts)))

    def split(self, number: int, seed: int) -> Floats:
        """Coarse blocks × hands: the posteriors for `number` hands, of which some may be left unused."""
        found = []
        for scale, bounds, kernel in zip(_SCALES, self.bounds, self.kernels, strict=True):
            neighbours = np.eye(len(kernel), k=1, dtype=np.float32) * scale.bonus * kernel.std()
            fixed = self._fixed_windows(bounds)
            most = fixed.max() + 1 + (fixed == UNLABELLED).sum()
            random = np.random.default_rng(seed)
            labels = k_means(kernel + neighbours + neighbours.T, min(number, most), fixed, _STARTS, random)
            labels = labels[np.searchsorted(bounds, self.coarse.blocks.middles, "right") - 1]
            found.append(self.coarse.refine(np.eye(number)[labels]))
        return max(found, key=self._merit)

    def labels(self, posteriors: Floats, scale: int = 0) -> Labels:
        """Each window's main hand, from the coarse blocks' posteriors."""
        labels: Labels = (overlaps(self.bounds[scale], self.coarse.blocks.bounds) @ posteriors).argmax(axis=1)
        return labels

    def _merit(self, posteriors: Floats) -> tuple[int, float]:
        labels = self.labels(posteriors)
        return int((np.bincount(labels) > 1).sum()), cohesion(self.kernels[0], labels)

    def _fixed_windows(self, bounds: Places) -> Labels:
        """Each window's label from the user. A marked hand has at least the window where it is densest."""
        fixed = self.fixed[(bounds[:-1] + bounds[1:]) // 2]
        for label in range(self.fixed.max() + 1):
            if label not in fixed:
                spare = (fixed == UNLABELLED) | ((fixed[:, None] == fixed).sum(axis=1) > 1)
                fixed[np.where(spare, np.add.reduceat(self.fixed == label, bounds[:-1]), -1).argmax()] = label
        return fixed


class Chain:
    """A hidden Markov chain along some blocks of the text.

    Attributes:
        products: Blocks × windows: ⟨the block's counts less their expectation, the window's discriminant⟩.
        others: Blocks × windows: 1 where the two do not overlap.
        shares: Windows × blocks: the share of the window that lies in the block.
        spread: Windows × blocks: the share of the block that lies in the window.
        change: For each block, the prior chance that the hand is drawn afresh before it.
    """

    def __init__(self, windows: Windows, blocks: Blocks, seams: Floats | float = 1.0) -> None:
        self.blocks, self.fixed = blocks, np.maximum.reduceat(windows.fixed, blocks.bounds[:-1])
        self.lengths = np.diff(windows.bounds[0])
        common = overlaps(windows.bounds[0], blocks.bounds)
        self.shares = sparse.diags_array(1 / self.lengths) @ common
        self.spread = common @ sparse.diags_array(1 / blocks.sizes)
        self.others = (~common.T.astype(bool).toarray()).astype(np.float32)
        self.products = windows.features.counts(blocks.bounds) @ windows.discriminants.T
        self.products -= np.outer(blocks.sizes, windows.discriminants @ windows.profiles[0].mean_rates)
        self.products *= self.others
        self.change = np.minimum(seams * blocks.sizes.mean() / max(_USUAL_STRETCH, len(blocks.ids) / 40), 0.5)

    def refine(
        self, posteriors: Floats, from_known: Floats | float = 0.0, rounds: int = _MOST_ROUNDS
    ) -> Floats:
        """Improve the posteriors (blocks × hands), adding any log likelihoods `from_known` texts."""
        for _ in range(rounds):
            before = posteriors
            posteriors = forward_backward(self.emissions(before) + from_known, self.change)
            if np.abs(posteriors - before).mean() < 0.003:
                break
        return posteriors

    def memberships(self, posteriors: Floats) -> Matrix:
        """Windows × hands: the share of each window that is in each hand."""
        memberships: Matrix = (self.shares @ posteriors).astype(np.float32)
        return memberships

    def scores(self, memberships: Matrix) -> Floats:
        """Blocks × hands: ⟨x, c⟩ for centroids c without the block's windows, less its mean over hands."""
        scores: Floats = (self.products @ memberships / (self.others @ memberships + 1)).astype(float)
        return scores - scores.mean(axis=1, keepdims=True)

    def emissions(self, posteriors: Floats) -> Floats:
        """Blocks × hands: log p(block | hand) = β (⟨x, c⟩ − n ⟨c, c⟩ / 2), for n tokens and a centroid c.

        The slope β is the squared distance between centroids over the variance of ⟨x, c⟩, both measured on
        the windows. So it is near nought where the hands do not differ.
        """
        hands = posteriors.shape[1]
        memberships = self.memberships(posteriors)
        scores = self.scores(memberships)
        roots = np.sqrt(self.lengths)[:, None]
        design, targets = memberships * roots, self.spread @ scores / roots
        gram = np.linalg.solve(design.T @ design + np.eye(hands), design.T @ targets)  # Hands × hands.
        variance = ((targets - design @ gram) ** 2).sum() / max(len(design) - hands, 1)
        distances = np.maximum(squared_distances(gram), 0)
        slope = distances.sum() / (2 * hands) / max(variance, 1e-9)
        emissions: Floats = _TEMPERING * slope * (scores - np.outer(self.blocks.sizes, gram.diagonal()) / 2)
        emissions[(self.fixed != UNLABELLED)[:, None] & (self.fixed[:, None] != np.arange(hands))] = -np.inf
        return emissions


def overlaps(rows: Places, columns: Places) -> sparse.csr_array:
    """For two sets of bounds on one text, the tokens that each span of one shares with each of the other.

    >>> overlaps(np.array([0, 5, 10]), np.array([0, 3, 10])).toarray()
    array([[3., 2.],
           [0., 5.]])
    """
    edges = np.union1d(rows, columns)
    places = tuple(np.searchsorted(bounds, edges[:-1], "right") - 1 for bounds in (rows, columns))
    return sparse.csr_array((np.diff(edges).astype(float), places), (len(rows) - 1, len(columns) - 1))
