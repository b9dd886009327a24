"""Each view's weight: those for which the ridge scores give the true authors the highest likelihood."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax
from threadpoolctl import threadpool_limits

from attribution.arrays import Floats, Places
from attribution.features.pieces import pieces_of
from attribution.features.style.space import StyleSpace
from attribution.features.style.views import VIEWS
from attribution.methods.scorers.candidates import candidates
from attribution.methods.scorers.default.balance import Balance
from attribution.methods.scorers.default.ridge import KernelCentrer, Ridge
from attribution.methods.scorers.default.samples import sample
from attribution.reading import Corpus
from fitting import Fit
from fitting.people import as_corpus
from fitting.probe import probe_case
from fitting.problems import Setting, described, solve

_CANDIDATES = (3, 5, 10, 20)
_PENALTY = 0.002  # On the squared log weights, against the mean log loss.


@dataclass(frozen=True)
class _Problem:
    """`products` is views × (known pieces, then questioned ones) × known pieces."""

    products: Floats
    labels: Places
    groups: Places
    truth: Places

    def loss(self, weights: Floats, sharpness: float) -> float:
        products = np.tensordot(weights, self.products, 1)
        gram, rows = np.split(products, [len(self.labels)])
        centrer = KernelCentrer(gram)
        ridge = Ridge(centrer(gram), self.labels, self.groups, self.labels.max() + 1)
        scores = Balance.learn(ridge.held_out, self.labels)(centrer(rows) @ ridge.dual_coef)
        shares = log_softmax(sharpness * scores / scores.std(), axis=1)
        return float(-shares[np.arange(len(rows)), self.truth].mean())


def fit(corpora: Path) -> Fit:
    problems = solve(corpora, _problems, backgrounds=False)

    def loss(logs: Floats) -> float:
        mean = np.mean([problem.loss(np.exp(logs[1:]), np.exp(logs[0])) for problem in problems])
        return float(mean + _PENALTY * logs[1:] @ logs[1:])

    with threadpool_limits(1):
        logs = minimize(loss, np.zeros(len(VIEWS) + 1), method="L-BFGS-B", options={"ftol": 1e-5}).x
    weights = {view.name: round(float(np.exp(log)), 2) for view, log in zip(VIEWS, logs[1:], strict=True)}
    return Fit(weights, described(corpora, problems=len(problems)))


def fingerprint() -> list[float]:
    """Each view's mean product between the probe's questioned and known pieces."""
    known, questioned = probe_case()
    products = _problem(known, questioned, np.zeros(2, np.intp), as_typed=False).products
    means: list[float] = products[:, -len(questioned) :].mean(axis=(1, 2)).tolist()
    return means


def _problems(setting: Setting) -> Iterator[_Problem]:
    for count in _CANDIDATES:
        people = setting.draw(count)
        known, questioned = as_corpus(people), Corpus(tuple(setting.questioned(people, 3, 300)))
        if len(questioned) and min(len(person.known) for person in people) > 1:
            authors = known.derive(candidates).authors
            truth = np.array([authors.index(document.author or "") for document in questioned])
            yield _problem(known, questioned, truth, as_typed=setting.as_typed())


def _problem(known: Corpus, questioned: Corpus, truth: Places, *, as_typed: bool) -> _Problem:
    samples, even = sample(known.derive(candidates)), {view.name: 1.0 for view in VIEWS}
    space = StyleSpace(samples.pieces, samples.groups, samples.labels, even, as_typed=as_typed)
    pieces, owners = pieces_of(questioned, range(len(questioned)))
    views = space.vectoriser(samples.pieces + pieces)
    products = np.array([(rows @ rows[: len(samples.pieces)].T).toarray() for rows in views], np.float64)
    return _Problem(products, samples.labels, samples.groups, truth[owners])
