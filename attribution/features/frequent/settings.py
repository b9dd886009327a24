"""What is counted: the settings that the Deltas, the style map and the table of frequencies share."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace
from itertools import chain, groupby
from numbers import Integral, Real
from typing import Any, Self, TypedDict, TypeVar

from attribution.errors import InputError
from attribution.features.tokens import tokenise
from attribution.memo import Holder, holding
from attribution.progress import steps
from attribution.wording import listed

UNITS = ("words", "characters")
FEWEST_FEATURES, MOST_FEATURES = 10, 5_000
LONGEST_NGRAM = 6
SMALLEST_SAMPLE, LARGEST_SAMPLE = 50, 100_000


class Settings(TypedDict, total=False):
    """The keywords that make `Features`."""

    words: int | None
    culling: float
    exclude: Iterable[str]
    pronouns: bool
    punctuation: bool | None
    unit: str
    ngram: int
    sample: int | None


@dataclass(frozen=True)
class Features:
    """Checked settings. Make them with `Features.of`.

    Attributes:
        words: How many of the most frequent features to use; `None` for the method's usual number.
        culling: The least share of texts that must hold a feature.
        exclude: Words to leave out, with every word n-gram that holds one.
        pronouns: Whether personal and possessive pronouns count.
        punctuation: Whether punctuation counts; `None` for the method's own habit.
        unit: "words" or "characters", which are counted in runs of `ngram`.
        sample: Cut texts into samples of this many words.
    """

    words: int | None = None
    culling: float = 0
    exclude: tuple[str, ...] = ()
    pronouns: bool = True
    punctuation: bool | None = None
    unit: str = "words"
    ngram: int = 1
    sample: int | None = None

    @classmethod
    def of(cls, **settings: Any) -> Self:
        """From a user's `Settings`. The words to exclude are split and lower-cased as texts are.

        >>> Features.of(exclude="Thou, thee").exclude
        ('thee', 'thou')
        """
        given = cls(**settings)
        _check("The number of words to compare", given.words, FEWEST_FEATURES, MOST_FEATURES)
        _check("The length of an n-gram", given.ngram or 0, 1, LONGEST_NGRAM)
        _check("The number of words in a sample", given.sample, SMALLEST_SAMPLE, LARGEST_SAMPLE)
        if not isinstance(given.culling, Real) or not 0 <= given.culling <= 1:
            raise InputError("Culling is a share of the texts, from 0 to 1: write 0.5 for 50%.")
        if given.unit not in UNITS:
            raise InputError(f"There is no unit called {given.unit!r}. Choose one of: {', '.join(UNITS)}.")
        typed = given.exclude if isinstance(given.exclude, str) else " ".join(given.exclude)
        tokens = tokenise([typed]) if typed else None
        return replace(given, exclude=tuple(tokens.vocabulary[tokens.is_word]) if tokens else ())

    @property
    def changed(self) -> dict[str, Any]:
        """The settings that differ from the defaults, as keywords."""
        return {f.name: getattr(self, f.name) for f in fields(self) if getattr(self, f.name) != f.default}

    @property
    def noun(self) -> str:
        """What is counted, in the plural.

        >>> Features().noun, Features(unit="characters", ngram=3).noun
        ('words', 'character 3-grams')
        """
        return self.unit if self.ngram == 1 else f"{self.unit[:-1]} {self.ngram}-grams"

    @property
    def sentence(self) -> str:
        """The settings besides the number and kind of features, for a paragraph on methods."""
        culled = f"features found in under {self.culling:.0%} of the texts were culled"
        parts = [
            f"Texts were lower-cased, and punctuation was {'counted' if self.punctuation else 'left out'}",
            culled if self.culling else "there was no culling",
            f"pronouns were {'kept' if self.pronouns else 'left out'}",
        ]
        if self.exclude:
            words = listed([f"“{word}”" for word in self.exclude], len(self.exclude))
            parts.append(f"{words} {'were' if self.exclude[1:] else 'was'} left out")
        return "; ".join(parts) + "."


T = TypeVar("T")
USUAL = Features()
RANGE = (
    "the 100, 200, 300, 500 and 1,000 commonest words, with no culling and with 50%, and the 500 and 1,000 "
    "commonest word 2-grams, character 3-grams and character 4-grams"
)
"""The variations, for a paragraph on methods."""


def _variations(features: Features) -> list[Features]:
    """The range over which an answer is tested. What the user left out stays out."""
    words = [("words", 1, n, culling) for culling in (0, 0.5) for n in (100, 200, 300, 500, 1000)]
    runs = [
        (*kind, n, 0) for kind in (("words", 2), ("characters", 3), ("characters", 4)) for n in (500, 1000)
    ]
    return [
        replace(features, unit=unit, ngram=ngram, words=n, culling=culling)
        for unit, ngram, n, culling in (*words, *runs)
    ]


def under_variations(features: Features, work: Callable[[Features], Iterable[T]]) -> list[T]:
    """All that `work` gives under each variation. One kind of n-gram is held at a time."""
    found: list[T] = []
    for _, alike in groupby(steps(_variations(features), "Trying other settings"), lambda each: each.noun):
        with holding(Holder()):
            found += chain.from_iterable(map(work, alike))
    return found


def _check(name: str, value: Any, least: int, most: int) -> None:
    if value is not None and not (isinstance(value, Integral) and least <= int(value) <= most):
        raise InputError(f"{name} must be from {least} to {most:,}.")
