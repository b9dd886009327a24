"""The default method: ridge regression on the case's own texts, plus cosines in the background's space."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from attribution.arrays import Floats, Places
from attribution.features.pieces import pieces_of
from attribution.features.style.views import VIEWS
from attribution.features.style.whitened import MemoisedSpace
from attribution.features.tokens import tokenise, tokens_of
from attribution.fitted import fitted
from attribution.fitted.background import Background, Backgrounds, background_for
from attribution.memo import lazy
from attribution.methods.scorers.base import HeldOut, Method, Scores, averager, nearest_calibration_length
from attribution.methods.scorers.candidates import Candidates
from attribution.methods.scorers.default.balance import Balance
from attribution.methods.scorers.default.centroids import Centroids
from attribution.methods.scorers.default.probes import Probes, excerpts_of, runs
from attribution.methods.scorers.default.regression import Regression
from attribution.methods.scorers.default.samples import sample
from attribution.reading import Corpus

_SELF_SUFFICIENT = 500  # Known pieces, from which a case does without the background.
_MOST_TESTED = 5  # Pieces of one test text in a learning curve.


def background_weight(
    coefficients: Mapping[str, float], language: str, cosines: Floats, labels: Places
) -> float:
    """exp(the language's coefficient + a slope × what the authors share), from held-out excerpts × authors.

    Where the background knows a kind of text, different authors' cosines are near nought.
    """
    shared = np.clip(cosines[~np.eye(cosines.shape[1], dtype=bool)[labels]].mean(), 0, 0.3) / 0.3
    return math.exp(coefficients.get(language, 0) + coefficients["shared"] * shared)


def fused(parts: Mapping[str, Floats], weight: float) -> Floats:
    """The balanced ridge scores, plus `weight` times the background's cosines less their mean."""
    if "background" not in parts:
        return parts["ridge"]
    scores: Floats = parts["ridge"] + weight * (
        parts["background"] - parts["background"].mean(axis=1)[:, None]
    )
    return scores


class Default(Method):
    """A long text's score is the mean of its pieces' scores.

    The parts of its `Scores` are "ridge", "cosine" and, if there is a `background`, "background".
    """

    title = "The default method"
    cautious = True
    curve_budget = 12_000
    description = (
        "Texts were cut into pieces of about 1,000 tokens, with repeated proper names masked. Each piece was "
        f"described by {len(VIEWS)} kinds of n-gram (of characters, word stems, punctuation, common words "
        "and clause lengths), with features that come in bursts, as topics do, weighted down. Kernel ridge "
        "regression scored each candidate, less that candidate's mean score on other authors' held-out "
        "works. Where the known texts are few and their language has a background of public corpora, the "
        "cosine with each candidate was added, after damping the directions in which genres and subjects "
        "differ there."
    )
    references = (
        "Rifkin, R. and Lippert, R. (2007). Notes on regularized least squares. MIT-CSAIL-TR-2007-025.",
        "Stamatatos, E. (2017). Authorship attribution using text distortion. Proceedings of EACL.",
    )

    def __init__(self, known: Candidates, as_typed: bool, backgrounds: Backgrounds = background_for) -> None:
        super().__init__(known, as_typed)
        self._samples, self._backgrounds = sample(known), backgrounds
        self.background = backgrounds(known.corpus) if len(self._samples.pieces) < _SELF_SUFFICIENT else None
        self._centroids = self.background and Centroids(self._samples, self.background.space)
        self.novelty = self.background.novelty(known.corpus, known.labels) if self.background else None
        self._probes: dict[int, Probes] = {}

    @lazy
    def _regression(self) -> Regression:
        """Trained when it is first needed, since a learning curve does without."""
        return Regression(self._samples, fitted("views"), self.as_typed)

    def scores(self, texts: Corpus, without: Sequence[tuple[int, ...]]) -> Scores:
        lengths = np.diff(texts.derive(tokens_of).bounds)
        return self._scores(*pieces_of(texts, range(len(texts))), lengths, without)

    def held_out(self, length: int) -> HeldOut:
        samples, probes = self._samples, self._probe(length)
        usable = np.flatnonzero(self.known.has_several[samples.labels[probes.sources]])
        labels, works = samples.labels[probes.sources[usable]], samples.works[probes.sources[usable]]
        excerpts = runs(works, labels, probes.lengths[usable], length)
        firsts = np.unique(excerpts, return_index=True)[1]
        means, labels, works = averager(excerpts, len(firsts)), labels[firsts], works[firsts]
        parts = {name: means @ part[usable] for name, part in probes.parts.items()}
        parts["ridge"] = probes.balance(parts["ridge"])
        removed = np.bincount(samples.works)[works] / np.bincount(samples.labels)[labels]
        typical = int(np.median(np.bincount(excerpts, probes.lengths[usable]))) if len(firsts) else 0
        return HeldOut(Scores(fused(parts, probes.weight), parts), labels, works, removed, typical)

    def learning(self, order: Places, splits: Sequence[tuple[int, Places]]) -> Iterator[Floats]:
        """Each split is trained afresh, since features chosen from its test texts would flatter it."""
        # The background's space does not depend on the split.
        memoised = cache(lambda background: replace(background, space=MemoisedSpace.of(background.space)))

        def backgrounds(known: Corpus) -> Background | None:
            return (found := self._backgrounds(known)) and memoised(found)

        for size, tested in splits:
            trained = Default(self.known.only(order[:size]), self.as_typed, backgrounds)
            pieces = pieces_of(self.known.corpus, tested, _MOST_TESTED)
            scores = trained._scores(*pieces, self.known.lengths[tested], [()] * len(tested)).values
            del trained  # Before the next is trained.
            yield scores

    def leanings(
        self, texts: Sequence[str], first: int, second: int, without: tuple[int, ...]
    ) -> list[tuple[Places, Floats]]:
        length = nearest_calibration_length(int(np.median(np.diff(tokenise(texts).bounds))))
        probes = self._probe(length)
        contrast, offset = probes.balance.margin(first, second)
        dropped = self._samples.pieces_from(without)
        traces = self._regression.trace(texts, contrast, dropped)
        shares = [own + offset / len(own) for _, own in traces]
        if self._centroids:
            lead = probes.weight * np.subtract(*np.eye(len(contrast))[[first, second]])
            more = self._centroids.trace(texts, lead, dropped)
            shares = [
                own + np.bincount(np.searchsorted(places, theirs, "right").clip(1) - 1, added, len(own))
                for own, (places, _), (theirs, added) in zip(shares, traces, more, strict=True)
            ]
        return [(places, own) for (places, _), own in zip(traces, shares, strict=True)]

    def _scores(
        self, pieces: list[str], owners: Places, lengths: Places, without: Sequence[tuple[int, ...]]
    ) -> Scores:
        """The scores of texts of these `lengths`, from their pieces."""
        alike = defaultdict(list)
        for piece, text in enumerate(owners.tolist()):
            alike[without[text]].append(piece)
        parts = {name: np.zeros((len(pieces), len(self.known.authors))) for name in self._probe(0).parts}
        # Most texts leave nothing out, and go faster on their own. The others share one pass.
        for some in filter(None, ([out for out in alike if not out], [out for out in alike if out])):
            rows = [row for out in some for row in alike[out]]
            sizes = np.array([len(alike[out]) for out in some])
            asked = [pieces[row] for row in rows], [self._samples.pieces_from(out) for out in some], sizes
            parts["ridge"][rows], parts["cosine"][rows] = self._regression.score(*asked)
            if self._centroids:
                parts["background"][rows] = self._centroids.score(*asked)
        nearest = np.array([nearest_calibration_length(length) for length in lengths.tolist()])[owners]
        means, values = averager(owners, len(lengths)), np.zeros_like(parts["ridge"])
        for length in np.unique(nearest).tolist():
            probes, at = self._probe(length), nearest == length
            parts["ridge"][at] = probes.balance(parts["ridge"][at])
            values[at] = fused({name: part[at] for name, part in parts.items()}, probes.weight)
        return Scores(means @ values, {name: means @ part for name, part in parts.items()})

    def _probe(self, length: int) -> Probes:
        """Held-out scores at a length: the whole pieces' own (length 0), unless those are much longer."""
        samples, centroids = self._samples, self._centroids
        length = length if length < 0.8 * np.median(samples.lengths) else 0
        if length not in self._probes:
            if length:
                sources, excerpts = excerpts_of(samples, length)
                ridge, cosine = self._regression.score_held_out(excerpts, sources)
                more = {"background": centroids.score_held_out(excerpts, sources)} if centroids else {}
            else:
                sources, (ridge, cosine) = np.arange(len(samples.pieces)), self._regression.held_out
                more = {"background": centroids.held_out} if centroids else {}
            balance = Balance.learn(ridge, samples.labels[sources])
            if length:  # Length shifts who attracts a text; the rest is better measured on whole pieces.
                balance = replace(self._probe(0).balance, offsets=balance.offsets)
            lengths = np.minimum(samples.lengths[sources], length or samples.lengths.max())
            weight = 0.0
            if self.background:
                model = fitted("calibration")["background"]
                weight = background_weight(
                    model, self.background.language, more["background"], samples.labels[sources]
                )
            self._probes[length] = Probes(
                sources, lengths, {"ridge": ridge, "cosine": cosine} | more, balance, weight
            )
        return self._probes[length]
