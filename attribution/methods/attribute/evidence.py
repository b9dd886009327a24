"""Why: what the model behind a verdict saw in a text, and what sets its two best candidates apart."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import pandas as pd

from attribution.arrays import Floats, Places
from attribution.errors import InputError
from attribution.features.characters import OTHER_STOPS
from attribution.features.pieces import PIECE, cuts, excerpt, spaced
from attribution.features.quotes import quote
from attribution.features.tokens import Tokens, tokenise, tokens_of
from attribution.methods.attribute.model import Model
from attribution.methods.attribute.record import Record
from attribution.methods.attribute.verdict import Attribution
from attribution.methods.scorers.base import nearest_calibration_length
from attribution.methods.scorers.bigram import Bigram
from attribution.reading import Corpus

PART = 3 * PIECE
"""Tokens highlighted at a time."""
_PASSAGE, _LONGEST_PASSAGE = 25, 120  # Tokens.
_STOPS = frozenset('.!?…"' + OTHER_STOPS)
_SAMPLE = 40  # Pieces by each author in which to trace the model's weights.
_WORDS, _PAIRS = 10, 5
_HABITS = ["tokens", "first", "second", "example", "source", "gap"]


@dataclass(frozen=True, eq=False)
class Evidence:
    """The case between the closest candidate for one text and another.

    Attributes:
        table: The words and pairs of tokens on which the model most relies to tell the two apart: `habit`;
            its rate per 1,000 words with the `first`, the `second` and in the `text`; the author whom the
            text's rate `favours`; an `example`, from the text if it has one, and that example's `source`;
            and the habit's `weight` in the `lead`, estimated from how much it separates the known texts.
        lead: The first's score less the second's.
        untested: The known texts that `record` leaves out.
        passages: One part of the text, as `text` and `leaning`: the passage's push towards the first
            (positive) or the second, per 1,000 tokens.
        parts: How many parts the text has.
        record: How the method fares on the known texts at this text's length.
    """

    file: str
    first: str
    second: str
    table: pd.DataFrame
    passages: pd.DataFrame
    part: int
    parts: int
    record: Record | None
    lead: float
    untested: tuple[str, ...]

    @property
    def rest(self) -> float:
        """What all that is not in `table` adds to the lead."""
        return self.lead - float(self.table.weight.sum())


def explain(result: Attribution, file: str, *, against: str | None = None, part: int = 0) -> Evidence:
    """The evidence on one questioned text.

    Args:
        against: The candidate to set against the closest; by default the runner-up.
        part: Which part of a long text to give the passages of, from 0.
    """
    at, texts, model = result.place(file), result.checked.questioned, result.model
    if result.scores.iloc[at].isna().all():
        raise InputError(result.sentence(file))
    first, second = np.argsort(-result.scores.iloc[at].to_numpy(), kind="stable")[:2].tolist()
    if against is not None:
        if against not in model.known.authors or against == model.known.authors[first]:
            raise InputError(f"Set a candidate other than the closest against it; {against} is not one.")
        second = model.known.authors.index(against)
    without = model.with_works(result.checked.copies[at])
    length = int(np.diff(texts.derive(tokens_of).bounds)[at])
    spans, each = list(pairwise(cuts(length))), PART // PIECE
    parts = -(-len(spans) // each)
    if not 0 <= part < parts:
        raise InputError(f"{file} has parts 0 to {parts - 1}.")
    pieces = [excerpt(texts, at, *span) for span in spans[part * each : (part + 1) * each]]
    tokens, leanings = _leanings(model, pieces, first, second, without)
    habits = model.known.corpus.derive(_habits, model, first, second, without)
    names = model.known.authors[first], model.known.authors[second]
    table = _with_text(habits, texts, at, names)
    if isinstance(model.method, Bigram):  # Its score is a sum over pieces, and the others' a mean.
        table["weight"] *= length / PIECE
    passages, nearest = _passages(pieces, tokens, leanings), nearest_calibration_length(length, steps=3)
    lead, untested = (
        float(np.subtract(*result.scores.iloc[at, [first, second]])),
        tuple(model.untested(nearest)),
    )
    return Evidence(file, *names, table, passages, part, parts, model.record(nearest), lead, untested)


def _leanings(
    model: Model, pieces: list[str], first: int, second: int, without: tuple[int, ...]
) -> tuple[Tokens, Floats]:
    tokens = tokenise(pieces)
    values = np.zeros(len(tokens.ids))
    for at, (places, pushes) in enumerate(model.method.leanings(pieces, first, second, without)):
        own = tokens.of(at)
        token = np.maximum(np.searchsorted(tokens.places[own], places, side="right") - 1, 0)
        values[own] = np.bincount(token, pushes, own.stop - own.start)
    return tokens, values


def _passages(pieces: list[str], tokens: Tokens, leanings: Floats) -> pd.DataFrame:
    """Whole sentences, joined until they are long enough to lean one way."""
    rows = []
    for at, piece in enumerate(pieces):
        words, places = tokens.vocabulary[tokens.ids[tokens.of(at)]], tokens.places[tokens.of(at)]
        edges = [0]
        for token in range(1, len(words) - _PASSAGE // 2):
            ends = words[token - 1] in _STOPS and words[token] not in _STOPS
            ends = ends and (piece[places[token] - 1].isspace() or words[token - 1] in OTHER_STOPS)
            if token - edges[-1] >= (_PASSAGE if ends else _LONGEST_PASSAGE):
                edges.append(token)
        for start, stop in pairwise([*edges, len(words)]):
            text = piece[places[start] : places[stop]] if stop < len(words) else piece[places[start] :] + " "
            rows.append((text, 1000 * leanings[tokens.of(at)][start:stop].mean()))
    return pd.DataFrame(rows, columns=["text", "leaning"])


def _habits(known: Corpus, model: Model, first: int, second: int, without: tuple[int, ...]) -> pd.DataFrame:
    """Tokens and pairs, ranked by their part in the model's gap between the two authors' known texts."""
    texts = [model.known.texts_of(author, without) for author in (first, second)]
    tokens = known.derive(tokens_of)
    if not all(tokens.words[own].any() for own in texts):
        return pd.DataFrame(columns=_HABITS)
    traced = pd.concat([_trace(model, own, first, second, without) for own in texts], axis=1, keys=[0, 1])
    traced = traced.fillna(0)
    gap, more = (traced[0, name] - traced[1, name] for name in ("push", "rate"))
    # A habit recurs across its author's texts, and is not a name.
    spread = traced[0, "spread"].where(more > 0, traced[1, "spread"])
    plain = traced[0, "plain"] + traced[1, "plain"] > 0
    # Small differences in "the" add up in the model, but no reader could see them.
    visible = more.abs() > 0.125 * (traced[0, "rate"] + traced[1, "rate"])
    ranked = gap[(gap > 0) & (spread >= 0.25) & plain & visible].round(9).sort_index()
    ranked = ranked.sort_values(ascending=False, kind="stable")

    ids = [np.concatenate([tokens.ids[tokens.of(text)] for text in own]) for own in texts]
    sizes = np.array([tokens.words[own].sum() for own in texts])
    rows: list[tuple[tuple[str, ...], float, float, str, str, float]] = []
    for length, most in ((1, _WORDS), (2, _PAIRS)):
        taken, found = {row[0][0] for row in rows}, 0
        habits = (tuple(filter(None, habit)) for habit in ranked.index)
        for habit in [h for h in habits if len(h) == length and not taken & set(h)][: 10 * most]:
            counts = np.array([len(_find(habit, tokens, own)) for own in ids])
            expected = counts.sum() * sizes / sizes.sum()
            if found < most and ((counts - expected) ** 2 / (expected + 1e-9)).sum() > 9:
                keener = texts[np.argmax(counts / sizes)]
                source = next(text for text in keener if _example(habit, known, text))
                rates, example = 1000 * counts / sizes, _example(habit, known, source)
                name = known.documents[source].name
                rows.append((habit, rates[0], rates[1], example, name, ranked[(*habit, "")[:2]]))
                found += 1
    return pd.DataFrame(rows, columns=_HABITS)


def _trace(model: Model, texts: Places, first: int, second: int, without: tuple[int, ...]) -> pd.DataFrame:
    """For each token and pair in a sample of these texts: its push, its rate, and how widely it is used."""
    spans = [(text, *span) for text in texts for span in pairwise(cuts(model.known.lengths[text]))]
    pieces = [excerpt(model.known.corpus, *spans[at]) for at in spaced(len(spans), _SAMPLE)]
    tokens, pushes = _leanings(model, pieces, first, second, without)
    piece = np.repeat(np.arange(len(pieces)), np.diff(tokens.bounds))
    words = tokens.vocabulary[tokens.ids]
    capitals = np.array([pieces[at][place].isupper() for at, place in zip(piece, tokens.places, strict=True)])
    plain = ~capitals | np.array([len(word) == 1 for word in words])
    ones = pd.DataFrame({"one": words, "two": "", "push": pushes, "piece": piece, "plain": plain})
    twos = ones[:-1].assign(two=words[1:], push=pushes[:-1] + pushes[1:], plain=plain[:-1] & plain[1:])
    found = pd.concat([ones, twos[piece[:-1] == piece[1:]]]).groupby(["one", "two"])
    return pd.DataFrame(
        {
            "push": found.push.sum() / len(pieces),
            "rate": found.size() / len(words),
            "spread": found.piece.nunique() / len(pieces),
            "plain": found.plain.sum(),
        }
    )


def _with_text(habits: pd.DataFrame, texts: Corpus, at: int, names: tuple[str, str]) -> pd.DataFrame:
    tokens = texts.derive(tokens_of)
    rows = []
    for habit, first, second, example, source, gap in habits.itertuples(index=False):
        rate = 1000 * len(_find(habit, tokens, tokens.ids[tokens.of(at)])) / tokens.words[at]
        # The log-likelihood ratio of two Poisson rates, per 1,000 words. It is linear in the text's rate,
        # and is scaled so that a move from one author's rate to the other's is worth the model's `gap`.
        slope = np.log((first + 0.01) / (second + 0.01))
        odds = rate * slope - first + second
        weight = gap * odds / (slope * (first - second))
        favours = names[int(odds < 0)] if abs(odds * tokens.words[at] / 1000) > 1 else "neither"
        if own := _example(habit, texts, at):
            example, source = own, texts.documents[at].name
        rows.append((" ".join(habit), first, second, rate, favours, example, source, weight))
    columns = ["habit", "first", "second", "text", "favours", "example", "source", "weight"]
    return pd.DataFrame(rows, columns=columns).round(dict.fromkeys(columns[1:4], 2))


def _find(habit: tuple[str, ...], tokens: Tokens, ids: np.ndarray) -> Places:
    """Where a run of tokens starts among some ids."""
    wanted = np.searchsorted(tokens.vocabulary, np.array(habit, object)).clip(max=len(tokens.vocabulary) - 1)
    if tuple(tokens.vocabulary[wanted]) != habit:
        return np.zeros(0, np.intp)
    starts = np.flatnonzero(ids[: len(ids) - len(habit) + 1] == wanted[0])
    return starts[ids[starts + len(habit) - 1] == wanted[-1]]


def _example(habit: tuple[str, ...], corpus: Corpus, text: int) -> str:
    tokens = corpus.derive(tokens_of)
    starts = _find(habit, tokens, tokens.ids[tokens.of(text)])
    return quote(corpus, text, starts[len(starts) // 2]) if len(starts) else ""
