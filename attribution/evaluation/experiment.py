"""The bigram paper's experiment, for any method: train on some known texts, and test on the rest."""

from dataclasses import dataclass, field
from typing import Unpack

import numpy as np
import pandas as pd

from attribution.arrays import Floats, Places
from attribution.errors import InputError
from attribution.evaluation.significance import Significance, significance
from attribution.evaluation.splits import shuffle
from attribution.features.frequent.settings import Settings
from attribution.memo import lazy
from attribution.methods.attribute.model import Model
from attribution.methods.attribute.record import credit
from attribution.methods.scorers.candidates import Candidates, candidates
from attribution.methods.scorers.settings import features_for, prepared_known
from attribution.parallel import each
from attribution.progress import steps
from attribution.reading import Corpus, Source, read_known
from attribution.wording import counted, one_in

SHARES = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9)
MOST_REPEATS = 200
TRAINED, TESTED = "learned from", "tested"
_MOST_TESTED = 200  # In one split of the curve; twenty repeats make that 4,000 trials a point.
_SMALL = 8  # Times the budget of a method.
_LUCK = {0.05: "could well", 0.001: "is unlikely to", 0: "is very unlikely to"}


@dataclass(frozen=True, eq=False)
class Evaluation:
    """How a method does on texts whose authors are known.

    Attributes:
        significance: The test on one split, since repeats reuse texts and so are no new trials.
        confusion: True authors × closest candidates, on that split.
        texts: A row for each known text: `file`, `author`, its `use` in that split, and the `closest`
            candidate if it was tested and there was no tie.
        trained: How many works that split trained on.
    """

    significance: Significance
    confusion: pd.DataFrame
    texts: pd.DataFrame = field(repr=False)
    trained: int
    method: str
    as_typed: bool
    split: float
    repeats: int
    seed: int
    notes: tuple[str, ...]
    model: Model = field(repr=False)

    @lazy
    def table(self) -> pd.DataFrame:
        """The learning curve, which is drawn when it is first asked for.

        It has the `share` of each author's works asked for training, and the mean number of `training_texts`
        that this came to; the mean `accuracy`, with the `low` and `high` that enclose 80% of the repeats;
        `chance`, the accuracy of always naming the commonest author among the tested; and the number of
        `splits` made.
        """
        return self.model.known.corpus.derive(_curve, self.model, self.repeats, self.seed).copy()

    @property
    def misjudged(self) -> pd.DataFrame:
        return self.texts[(self.texts.use == TESTED) & (self.texts.closest != self.texts.author)]

    @property
    def summary(self) -> str:
        """The answer in one sentence."""
        test = self.significance
        luck = next(words for least, words in _LUCK.items() if test.p_value >= least)
        return (
            f"{self.model.method.title} named the right author for {test.correct:,} of "
            f"{counted(test.trials, 'work')} that it had not seen, which {luck} be luck: "
            f"guessing would do as well {one_in(test.p_value)}."
        )


def evaluate(
    known: Source,
    *,
    method: str = "auto",
    split: float = 0.5,
    repeats: int = 20,
    seed: int = 0,
    as_typed: bool = False,
    **settings: Unpack[Settings],
) -> Evaluation:
    """Draw a method's learning curve, and test it against chance.

    Args:
        split: The share of each author's works that trains the method for the significance test.
        repeats: Random splits for each point of the curve. The default method, which is trained afresh for
            each, makes fewer where the texts are large. A seed gives every method the same splits.
        settings: As for `attribute`.
    """
    features = features_for(method, settings)
    if not (0 < split < 1 and 1 <= repeats <= MOST_REPEATS and seed >= 0):
        raise InputError(
            f"Give a split between 0 and 1, from 1 to {MOST_REPEATS} repeats, and a seed from 0."
        )
    corpus = prepared_known(read_known(known), features)
    arranged = corpus.derive(candidates)
    if len(np.unique(arranged.labels[arranged.testable])) < 2:
        raise InputError(
            "A test needs two or more separate works by each of two authors: one to learn from, and one to "
            "test on. Add more texts. Parts of one work, and near-copies, count as one."
        )
    model = corpus.derive(Model, method, as_typed, features)
    test, confusion, texts, trained = corpus.derive(_test, model, split, seed)
    return Evaluation(
        test,
        confusion.copy(),
        texts.copy(),
        trained,
        method,
        as_typed,
        split,
        repeats,
        seed,
        corpus.notes,
        model,
    )


def _curve(_: Corpus, model: Model, repeats: int, seed: int) -> pd.DataFrame:
    known = model.known

    def repeat(number: int) -> list[tuple[float, int, float, float]]:
        shuffled = shuffle(known, np.random.default_rng([seed, number]))
        # With few works, several shares are the same split.
        splits = {size: tested for size, tested in map(shuffled.split, wanted[number]) if len(tested)}
        trials = [(size, tested[:_MOST_TESTED]) for size, tested in splits.items()]
        accuracy = {
            size: credit(scores.round(9), known.labels[tested]).mean()
            for (size, tested), scores in zip(
                trials, model.method.learning(shuffled.order, trials), strict=True
            )
        }
        sizes = [(share, shuffled.split(share)[0]) for share in wanted[number]]
        return [(share, n, accuracy[n], _chance(known, splits[n])) for share, n in sizes if n in splits]

    wanted = _affordable(model, repeats, seed)
    numbers, task = range(len(wanted)), "Drawing the learning curve"
    # A large model has its own use for the cores, and two of them would double the memory.
    small = known.lengths.sum() < _SMALL * model.method.curve_budget
    done = each(repeat, numbers, task) if small else map(repeat, steps(numbers, task))
    rows = [row for rows in done for row in rows]
    by_share = pd.DataFrame(rows, columns=["share", "training_texts", "accuracy", "chance"]).groupby("share")
    table = by_share.mean().assign(
        low=by_share.accuracy.quantile(0.1), high=by_share.accuracy.quantile(0.9), splits=by_share.size()
    )
    return table[["training_texts", "accuracy", "low", "high", "chance", "splits"]].reset_index().round(4)


def _affordable(model: Model, repeats: int, seed: int) -> list[list[float]]:
    """For each repeat, the shares at which the method's budget allows another split."""
    known, first = model.known, shuffle(model.known, np.random.default_rng([seed, 0]))
    most = {}
    for share, (size, tested) in zip(SHARES, map(first.split, SHARES), strict=True):
        tokens = known.lengths[first.order[:size]].sum() + known.lengths[tested[:_MOST_TESTED]].sum() / 2
        most[share] = np.ceil(repeats * min(model.method.curve_budget / tokens, 1))
    return [[share for share in SHARES if number < most[share]] for number in range(int(max(most.values())))]


def _test(
    _: Corpus, model: Model, split: float, seed: int
) -> tuple[Significance, pd.DataFrame, pd.DataFrame, int]:
    known = model.known
    shuffled = shuffle(known, np.random.default_rng([seed, 0]))
    size, tested = shuffled.split(split)
    # One text stands for each work, so that the trials are independent.
    tested = tested[np.unique(known.works[tested], return_index=True)[1]]
    if len(np.unique(known.labels[tested])) < 2:
        raise InputError("This split leaves too little to test on. Add longer texts, or lower the split.")
    scores: Floats = next(model.method.learning(shuffled.order, [(size, tested)])).round(9)
    tied = (scores == scores.max(axis=1, keepdims=True)).sum(axis=1) > 1
    truth, answers, count = known.labels[tested], scores.argmax(axis=1), len(known.authors)
    cells = np.zeros((count, count + 1), int)
    np.add.at(cells, (truth, np.where(tied, count, answers)), 1)
    confusion = pd.DataFrame(cells, pd.Index(known.authors, name="true author"), [*known.authors, "(tie)"])
    test = significance(int(cells.trace()), len(tested), count, chance=_chance(known, tested))
    texts = _uses(known, shuffled.order[:size], tested)
    texts.loc[tested[~tied], "closest"] = np.array(known.authors, object)[answers[~tied]]
    trained = len(np.unique(known.works[shuffled.order[:size]]))
    return test, confusion if tied.any() else confusion.iloc[:, :-1], texts, trained


def _uses(known: Candidates, training: Places, tested: Places) -> pd.DataFrame:
    places = np.arange(len(known.labels))
    uses = {
        TRAINED: np.isin(places, training),
        TESTED: np.isin(places, tested),
        "left out: another piece of its work was tested": np.isin(known.works, known.works[tested]),
        "left out: too short": ~known.substantial,
    }
    table = {
        "file": [text.name for text in known.corpus],
        "author": [text.author for text in known.corpus],
        "use": np.select(list(uses.values()), list(uses), "left out: enough others were tested"),
        "closest": pd.array([None] * len(places), "str"),
    }
    return pd.DataFrame(table)


def _chance(known: Candidates, tested: Places) -> float:
    return float(np.bincount(known.labels[tested]).max() / len(tested))
