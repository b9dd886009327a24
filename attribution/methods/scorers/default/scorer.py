"""The default method: kernel ridge regression on eleven views of style."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, groupby

import numpy as np

from attribution.features.pieces import pieces_of, spaced
from attribution.features.style.space import StyleSpace
from attribution.features.tokens import tokenise, tokens_of
from attribution.methods.scorers.base import (
    MOST_PROBES,
    Floats,
    HeldOut,
    Method,
    Places,
    Scores,
    averager,
    rung,
)
from attribution.methods.scorers.candidates import Candidates
from attribution.methods.scorers.default.balance import Balance
from attribution.methods.scorers.default.ridge import Kernel, Ridge, inverse_root
from attribution.methods.scorers.default.samples import hold_out_groups, sample
from attribution.reading import Corpus

_MOST_WEIGHTS = 120_000_000  # Half a gigabyte; with more, texts are scored by way of the known pieces.


@dataclass(frozen=True)
class _Probes:
    """Raw held-out scores at one length, and the known piece that each comes from."""

    pieces: Places
    lengths: Places
    raw: Floats
    likeness: Floats
    balance: Balance


class Auto(Method):
    """A long text's score is the mean of its pieces' scores."""

    title = "The default method"
    cautious = True
    description = (
        "Texts were cut into pieces of about 1,000 tokens, with repeated proper names masked. Each piece was "
        "described by 11 kinds of n-gram (of characters, word stems, punctuation, common words and clause "
        "lengths), with features that come in bursts, as topics do, weighted down. Kernel ridge regression "
        "scored each candidate, less that candidate's mean score on other authors' held-out works."
    )
    references = (
        "Rifkin, R. and Lippert, R. (2007). Notes on regularized least squares. MIT-CSAIL-TR-2007-025.",
        "Stamatatos, E. (2017). Authorship attribution using text distortion. Proceedings of EACL.",
    )
    curve_caveats = (
        "The default method chooses its features once, from all the known texts, which can flatter it by a "
        "few points at the left of the curve.",
    )

    def __init__(self, known: Candidates, as_typed: bool) -> None:
        super().__init__(known, as_typed)
        self._samples = samples = sample(known)
        self._space = StyleSpace(samples.pieces, samples.groups, samples.labels, as_typed=as_typed)
        self._among = self._space.among_known()
        self._kernel = Kernel(self._among)
        kernel = self._kernel(self._among)
        self._ridge = Ridge(kernel, inverse_root(kernel), samples.labels, samples.groups, len(known.authors))
        self._members = np.eye(len(known.authors), dtype=np.float32)[samples.labels]
        self._norms = np.sqrt(np.maximum(self._among.diagonal(), 1e-9))
        self._quick = 2 * len(known.authors) * self._space.width < _MOST_WEIGHTS
        self._probes: dict[int, _Probes] = {}
        self._text_rows: dict[int, Floats] = {}

    def scores(self, texts: Corpus, without: Sequence[tuple[int, ...]]) -> Scores:
        lengths = np.diff(texts.derive(tokens_of).bounds)
        pieces, owners = pieces_of(texts, range(len(texts)))
        raw, likeness = np.zeros((2, len(pieces), len(self.known.authors)))
        quick = np.array([self._quick and not without[text] for text in owners], bool)
        if quick.any():
            raw[quick], likeness[quick] = self._projected(list(compress(pieces, quick)))
        if not quick.all():
            left_out = [without[text] for text in owners[~quick]]
            raw[~quick], likeness[~quick] = self._compared(list(compress(pieces, ~quick)), left_out)
        rungs = np.array([rung(length) for length in lengths.tolist()])[owners]
        for length in np.unique(rungs).tolist():
            raw[rungs == length] = self._probe(length).balance(raw[rungs == length])
        means = averager(owners, len(texts))
        return Scores(
            means @ raw, means @ likeness, np.split(raw, np.searchsorted(owners, range(1, len(texts))))
        )

    def held_out(self, length: int) -> HeldOut:
        samples, probes = self._samples, self._probe(length)
        usable = np.flatnonzero(self.known.has_several[samples.labels[probes.pieces]])
        pieces, lengths = probes.pieces[usable], probes.lengths[usable]
        # A longer excerpt is a run of pieces of one text.
        keys = np.column_stack([samples.works, samples.labels, samples.texts])[pieces]
        _, firsts, text, sizes = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True, axis=0
        )
        runs = np.maximum(np.round(np.bincount(text, lengths) / length), 1).clip(max=sizes)
        run = (np.arange(len(pieces)) - firsts[text]) * runs[text] // sizes[text]
        _, firsts, excerpts = np.unique(text * len(pieces) + run, return_index=True, return_inverse=True)
        means, pieces = averager(excerpts, len(firsts)), pieces[firsts]
        scores = Scores(probes.balance(means @ probes.raw[usable]), means @ probes.likeness[usable])
        labels, works = samples.labels[pieces], samples.works[pieces]
        removed = np.bincount(samples.works)[works] / np.bincount(samples.labels)[labels]
        typical = int(np.median(np.bincount(excerpts, lengths))) if len(pieces) else 0
        return HeldOut(scores, labels, works, removed, typical)

    def learning(self, order: Places, splits: Sequence[tuple[int, Places]]) -> Iterator[Floats]:
        samples, authors = self._samples, len(self.known.authors)
        turn = np.full(self.known.works.max() + 1, len(order))
        np.minimum.at(turn, self.known.works[order], np.arange(len(order)))
        pieces = np.argsort(turn[samples.works], kind="stable")
        counts = np.searchsorted(turn[samples.works][pieces], [size for size, _ in splits])
        pieces = pieces[: counts.max()]
        kernel = self._kernel(self._among[pieces]).take(pieces, axis=1)
        root = inverse_root(kernel)
        for count, (_, tested) in zip(counts, splits, strict=True):
            used = pieces[:count]
            labels = samples.labels[used]
            groups = hold_out_groups(samples.works[used], labels)
            ridge = Ridge(kernel[:count, :count], root[:count, :count], labels, groups, authors)
            yield Balance.learn(ridge.held_out, labels)(self._rows(tested)[:, used] @ ridge.mix)

    def leanings(
        self, texts: Sequence[str], first: int, second: int, without: tuple[int, ...]
    ) -> list[tuple[Places, Floats]]:
        lengths = np.diff(tokenise(texts).bounds)
        contrast, offset = self._probe(rung(int(np.median(lengths)))).balance.margin(first, second)
        mix = self._ridge.without(self._pieces_of(without)) if without else self._ridge.mix
        weights, constant = self._kernel.unfold(mix @ contrast)
        # What the model expects of any text is spread evenly, so a piece's tokens add up to its margin.
        traced = self._space.trace(texts, weights.astype(np.float32))
        return [
            (places, shares + (float(constant) + offset) / max(len(shares), 1)) for places, shares in traced
        ]

    def _projected(self, pieces: list[str]) -> tuple[Floats, Floats]:
        """Raw scores and likeness, straight from the features."""
        mix, constant = self._kernel.unfold(self._ridge.mix)
        means = self._members / self._members.sum(axis=0) / self._norms[:, None]
        weights = self._space.weights(np.hstack([mix, means], dtype=np.float32))
        rows, own = _joined(self._space.project(pieces, weights, "Scoring the texts"))
        raw, likeness = np.hsplit(rows, 2)
        return raw + constant, likeness / np.sqrt(np.maximum(own, 1e-9))[:, None]

    def _compared(self, pieces: list[str], without: list[tuple[int, ...]]) -> tuple[Floats, Floats]:
        """The same by way of the likeness to each known piece, which lets some of those be left out."""
        left_out, parts = iter(without), []
        for rows, own in self._space.likeness(pieces, "Scoring the texts"):
            kernel, used = self._kernel(rows), np.ones(rows.shape, bool)
            raw = kernel @ self._ridge.mix
            for texts, group in groupby(range(len(rows)), lambda _: next(left_out)):
                if texts:
                    alike, dropped = np.array(list(group)), self._pieces_of(texts)
                    raw[alike] = kernel[alike] @ self._ridge.without(dropped)
                    used[np.ix_(alike, dropped)] = False
            parts.append((raw, self._likeness(rows, own, used)))
        return _joined(parts)

    def _probe(self, length: int) -> _Probes:
        """Held-out scores for excerpts of a length: the pieces' own, unless those are much longer."""
        samples = self._samples
        length = length if length < 0.8 * np.median(samples.lengths) else 0
        if length in self._probes:
            return self._probes[length]
        if length:
            pieces = spaced(len(samples.pieces), max(MOST_PROBES, 2 * len(self.known.authors)))
            tokens = tokenise([samples.pieces[piece] for piece in pieces])
            ends = [tokens.places[tokens.of(at)][length:][:1].tolist() or [None] for at in range(len(pieces))]
            openings = [samples.pieces[piece][: end[0]] for piece, end in zip(pieces, ends, strict=True)]
            rows, own = _joined(self._space.likeness(openings, "Testing short excerpts"))
        else:
            pieces, rows, own = np.arange(len(samples.pieces)), self._among, self._among.diagonal()
        same = samples.groups[pieces, None] == samples.groups
        raw = self._ridge.without_own(self._kernel(rows), same) if length else self._ridge.held_out
        lengths = np.minimum(samples.lengths[pieces], length or samples.lengths.max())
        balance = Balance.learn(raw, samples.labels[pieces])
        if length:  # Length shifts who attracts a text; the rest is better measured on whole pieces.
            balance = replace(self._probe(0).balance, offsets=balance.offsets)
        self._probes[length] = _Probes(pieces, lengths, raw, self._likeness(rows, own, ~same), balance)
        return self._probes[length]

    def _likeness(self, rows: np.ndarray, own: np.ndarray, used: np.ndarray) -> Floats:
        """The mean cosine with each author's pieces, over those marked as used."""
        cosines = rows * used / self._norms
        means: Floats = (cosines @ self._members) / np.maximum(used @ self._members, 1)
        return means / np.sqrt(np.maximum(own, 1e-9))[:, None]

    def _pieces_of(self, texts: tuple[int, ...]) -> Places:
        return np.flatnonzero(np.isin(self._samples.works, self.known.works[list(texts)]))

    def _rows(self, texts: Places) -> Floats:
        """The kernel rows of whole known texts."""
        unseen = []
        for text in set(texts.tolist()) - self._text_rows.keys():
            own = self._among[self._samples.texts == text]
            if len(own):
                self._text_rows[text] = self._kernel(own.mean(axis=0, keepdims=True))[0]
            else:
                unseen.append(text)
        if unseen:
            pieces, owners = pieces_of(self.known.corpus, unseen)
            rows = _joined(self._space.likeness(pieces, "Scoring the known texts"))[0]
            self._text_rows.update(
                zip(unseen, self._kernel(averager(owners, len(unseen)) @ rows), strict=True)
            )
        return np.array([self._text_rows[text] for text in texts.tolist()])


def _joined(batches: Iterable[tuple[Floats, Floats]]) -> tuple[Floats, Floats]:
    firsts, seconds = zip(*batches, strict=True)
    return np.concatenate(firsts), np.concatenate(seconds)
