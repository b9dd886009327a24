"""Where does the hand change in one continuous text?"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from natsort import natsorted

from attribution.arrays import Floats
from attribution.errors import InputError
from attribution.methods.attribute.stretches import stretches
from attribution.methods.attribute.verdict import attribute
from attribution.methods.hands import text_wording
from attribution.methods.hands.book import Constraints, Labels, check_whole
from attribution.methods.hands.continuous import TextSplits
from attribution.methods.hands.counting import LIKELY
from attribution.methods.hands.markers import markers
from attribution.methods.hands.naming import authors_of
from attribution.methods.hands.reconciling import Hands, Reconciler
from attribution.methods.hands.windows import Chain, Windows
from attribution.methods.hands.work import Work
from attribution.methods.sequences.blocks import Blocks
from attribution.methods.sequences.hmm import viterbi
from attribution.reading import Corpus

MOST_TEXT_HANDS = 10

_MOST_SENTENCES = 12_000  # In a longer text, a few sentences go together.
_TOKENS_PER_HAND = 400  # The least.
# How many times likelier a hand is to change at a new paragraph or speech, and at a new part.
_AT_PARAGRAPH, _AT_PART = 4, 60
_PLACES_OF_A_SEAM = 3  # A seam could lie at several sentences, but the best path counts only one.
_CLEAR, _HIGHEST = 0.7, 0.99


@dataclass(frozen=True, eq=False)
class Segmentation:
    """A text, divided among its hands.

    Attributes:
        table: A row for each stretch, in order: `from_word`, `to_word`, `hand`, `probability`, the `part`
            (chapter or scene) in which it starts, its `opening` words, and `start` and `end` in `text`.
        hands: The hands' names: known authors', and "Hand 1", "Hand 2"… for the rest.
        several: The probability of more than one hand, from the text alone and even odds.
        parts: A row for each chapter or scene: `part`, `from_word`, `to_word`, its main `hand`, and that
            hand's `share` of it.
        markers: What sets each hand (`group`) apart, as in a `Grouping`.
        text: The text as it was judged.
    """

    table: pd.DataFrame = field(repr=False)
    summary: str
    notes: tuple[str, ...]
    hands: tuple[str, ...]
    several: float
    parts: pd.DataFrame = field(repr=False)
    markers: pd.DataFrame = field(repr=False)
    text: str = field(repr=False)

    @property
    def doubtful(self) -> pd.Series:
        """For each stretch, whether its hand is in doubt."""
        return self.table["probability"] < _CLEAR


def segment_work(
    work: Work, marks: Constraints, known: Corpus, authors: int | None, seed: int
) -> Segmentation:
    """Find the hands, name them, and place the seams."""
    _check_number(authors, marks, len(marks.labels))
    windows = Windows(work.sentences, work.tokens.vocabulary, marks.labels)
    if not windows.features.names:
        raise InputError("No word is repeated across the text. Check that it is prose or verse.")
    splits = TextSplits(windows, max(2, len(marks.authors)), seed)
    number = authors or (splits.number if splits.several > LIKELY or len(marks.authors) > 1 else 1)
    scan, notes = None, known.notes
    if len(authors_of(known)) > 1:
        whole = attribute(known, work.corpus)
        scan = None if whole.checked.foreign[0] else stretches(whole.model, work.corpus, 0)
        notes = whole.notes
    hands = Reconciler(splits, marks, known, scan, authors).hands(number)

    blocks, labels, support = _seams(work, windows, hands)
    titles = marks.name(labels, len(hands.names), [n.author for n in hands.names])
    found = {titles[at]: hands.names[at] for at in dict.fromkeys(labels.tolist())}
    # Hands that rest on the text alone may not be there at all.
    alone = (
        not authors and len(marks.authors) < 2 and sum(name.author is not None for name in found.values()) < 2
    )
    belief = 1.0 if not alone else splits.several if len(found) > 1 else 1 - splits.several
    chances = np.array([belief if np.isnan(name.probability) else name.probability for name in hands.names])
    support = np.where(marks.labels[blocks.middles] == labels, 1, support * chances[labels])
    table = blocks.stretches(labels, titles, np.minimum(support, _HIGHEST))
    inside = np.searchsorted(work.starts, table["start"], "right") - 1
    table.insert(4, "part", pd.array([work.parts[at] if work.titled else None for at in inside], "str"))
    answer = text_wording.Answer(
        table, found, splits.several, alone, authors, marks.authors, authors_of(known)
    )
    return Segmentation(
        table,
        answer.summary,
        tuple(dict.fromkeys((*answer.notes, *work.corpus.notes, *notes))),
        tuple(natsorted(found)),
        splits.several,
        _parts(work, blocks, labels, titles),
        _markers(windows, blocks, labels, titles),
        work.text,
    )


def _check_number(authors: int | None, marks: Constraints, tokens: int) -> None:
    most = min(MOST_TEXT_HANDS, tokens // _TOKENS_PER_HAND)
    check_whole(authors)
    if (authors or len(marks.authors)) > most:
        raise InputError(f"A text of this length can be divided among {most} authors at most. Give fewer.")
    if authors and authors < len(marks.authors):
        raise InputError(
            f"The marked passages name {len(marks.authors)} authors, but the number of authors is given as "
            f"{authors}. Raise that number, or correct the names."
        )


def _seams(work: Work, windows: Windows, hands: Hands) -> tuple[Blocks, Labels, Floats]:
    """Sentences, the hand of each, and its posterior."""
    sentences, number = work.sentences, len(hands.names)
    if number == 1:
        return sentences, np.zeros(len(sentences), np.intp), np.ones(len(sentences))
    bounds = sentences.bounds if len(sentences) <= _MOST_SENTENCES else sentences.even_bounds(_MOST_SENTENCES)
    blocks = replace(sentences, bounds=np.union1d(bounds, work.part_bounds[:-1]))
    firsts = blocks.bounds[:-1]
    odds = np.select(
        [np.isin(firsts, work.part_bounds) & work.titled, np.isin(firsts, blocks.paragraphs)],
        [_AT_PART, _AT_PARAGRAPH],
        1,
    )
    chain, from_known = Chain(windows, blocks, odds / odds.mean()), hands.emissions(blocks)
    start = hands.posteriors[windows.coarse.blocks.holding(blocks.middles)]
    posteriors = chain.refine(start, from_known, rounds=2)
    cost = np.maximum(-np.log(_PLACES_OF_A_SEAM * chain.change / number), 1)
    labels = viterbi(chain.emissions(posteriors) + from_known, cost)[0]
    return blocks, labels, posteriors[np.arange(len(labels)), labels]


def _parts(work: Work, blocks: Blocks, labels: Labels, titles: Sequence[str]) -> pd.DataFrame:
    bounds, words = work.part_bounds, blocks.words_before
    tokens = np.zeros((len(work.parts), len(titles)))
    if work.parts:
        np.add.at(tokens, (np.searchsorted(bounds, blocks.middles, "right") - 1, labels), blocks.sizes)
    columns = {
        "part": pd.array(work.parts, "str"),
        "from_word": words[bounds[:-1]] + 1,
        "to_word": words[bounds[1:]],
        "hand": pd.array([titles[at] for at in tokens.argmax(axis=1)], "str"),
        "share": (tokens.max(axis=1) / np.maximum(tokens.sum(axis=1), 1)).round(3),
    }
    return pd.DataFrame(columns).iloc[: len(work.parts) * work.titled]


def _markers(windows: Windows, blocks: Blocks, labels: Labels, titles: Sequence[str]) -> pd.DataFrame:
    bounds = windows.bounds[0]
    by_window = labels[blocks.holding((bounds[:-1] + bounds[1:]) // 2)]
    used, renumbered = np.unique(by_window, return_inverse=True)
    return markers(windows.profiles[0], renumbered, [titles[at] for at in used])
