"""What the stretches of a text amount to, in plain words that claim no more than the evidence."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import pandas as pd

from attribution.methods.hands.counting import FIRM, LIKELY, POSSIBLE
from attribution.methods.hands.naming import Name, naming_notes
from attribution.wording import listed

_SHORT_TEXT = 4_000  # Words.


@dataclass(frozen=True, eq=False)
class Answer:
    """The facts that the wording depends on.

    Attributes:
        hands: By name, in order of appearance.
        several: The probability of more than one hand, from the text alone.
        alone: The number of hands rests on that probability and nothing else.
        given: The number of authors, if the user gave it.
        marked: The authors of marked passages.
        known: The authors of known texts.
    """

    table: pd.DataFrame
    hands: Mapping[str, Name]
    several: float
    alone: bool
    given: int | None
    marked: Collection[str]
    known: Collection[str | None]

    @property
    def summary(self) -> str:
        if len(self.hands) == 1:
            return self._of_one()
        words = (self.table["to_word"] - self.table["from_word"] + 1).groupby(self.table["hand"]).sum()
        shares = listed(
            [f"{self._who(hand)} has {max(words[hand] / words.sum(), 0.01):.0%}" for hand in self.hands]
        )
        changes = {2: "once", 3: "twice"}.get(len(self.table), f"{len(self.table) - 1:,} times")
        return f"{self._lead()}: {shares}. The hand changes {changes}."

    @property
    def notes(self) -> tuple[str, ...]:
        notes = []
        if len(self.hands) == 1 and not self.given:
            if self.several > LIKELY:
                notes.append(
                    "The style does shift, as if between hands, but each side is closest to this author."
                )
            if self.several > POSSIBLE:
                notes.append("It is a close call. Give the number of authors to see the best division.")
            notes.append(
                "A hand that wrote only a few hundred words, or wrote much like the other, can go unseen."
            )
        if len(self.hands) > 1 and self.alone:
            notes.append(
                "A change of narrator, genre or subject can pass for a new hand. Known texts would help."
            )
        if self.given and len(self.hands) < self.given:
            notes.append(f"Asked for {self.given} hands, the method could tell apart only {len(self.hands)}.")
        notes += naming_notes(self.hands, self.known, marked=bool(self.marked))
        if self.table["to_word"].iloc[-1] < _SHORT_TEXT:
            notes.append(f"A text of under {_SHORT_TEXT:,} words gives little to go on.")
        return tuple(notes)

    def _who(self, hand: str) -> str:
        name = self.hands[hand]
        return f"a hand closest to {hand}" if name.author and not name.sure else hand

    def _lead(self) -> str:
        number, supported = len(self.hands), self.several > POSSIBLE or self._by_known_texts
        if self.given or len(self.marked) > 1:
            lead = f"Divided among {number} hands as {'asked' if self.given else 'you marked them'}"
            return lead if supported else f"{lead}, though one author's style can vary as much"
        if self.alone and self.several <= FIRM:
            return f"There are weak signs of {number} hands, though one author cannot be ruled out"
        return f"The style points to {number} hands"

    @property
    def _by_known_texts(self) -> bool:
        return len(self.known) > 1 and sum(name.author in self.known for name in self.hands.values()) > 1

    def _of_one(self) -> str:
        ((hand, name),) = self.hands.items()
        if self.given == 1:
            lead = "With one author given, the text is one stretch"
        else:
            lead = f"No {'clear ' * (self.several > POSSIBLE)}sign of more than one author"
        if name.author is None or hand in self.marked:
            return f"{lead}."
        return f"{lead}. {name.sentence}"
