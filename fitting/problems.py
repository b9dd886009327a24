"""Development problems, drawn by seed to be as untidy as real ones.

No problem is scored with a background that has met its people. A third are scored with one that has not met
their source either, so that the fit sees how a background fails on a kind of text that it lacks.
"""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from joblib import Parallel, delayed
from tqdm import tqdm

from attribution.fitted.background import Background
from attribution.reading import Document
from fitting.background import FEWEST_PEOPLE, languages, people_of
from fitting.people import Person, Source, sources

R = TypeVar("R")

SEED = 0
_LENGTHS = (25, 50, 100, 200, 400, 2500, None)
_WORD = re.compile(r"[^\s\u3000-\u9fff]+\s*|[\u3000-\u9fff]\s*")


@dataclass(frozen=True, eq=False)
class Setting:
    """Some people of one source, and a background that has not met them.

    Attributes:
        unlike: Sources of other kinds in the same language.
        covered: Whether the background has met others of their source.
    """

    source: Source
    people: tuple[Person, ...]
    unlike: tuple[Source, ...]
    background: Background | None
    covered: bool
    random: random.Random

    def draw(self, count: int) -> list[Person]:
        """Some people, each with questioned texts if they have enough works to spare one."""
        return [
            self._split(person) for person in self.random.sample(self.people, min(count, len(self.people)))
        ]

    def draw_unlike(self, count: int) -> list[Person]:
        people = self.random.choice(self.unlike).people
        return self.random.sample(people, min(count, len(people)))

    def thinned(self, people: Sequence[Person], fewest: int) -> list[Person]:
        """Half of the time, the people with fewer of their known works."""
        share = self.random.choice([1, 1, 0.6, 0.3])
        return [
            replace(
                p, known=p.known[: max(round(len(p.known) * share * self.random.uniform(0.8, 1.2)), fewest)]
            )
            for p in people
        ]

    def length(self) -> int | None:
        """The words in some of one problem's questioned texts, if they are not left as they are."""
        return self.random.choice(_LENGTHS)

    def questioned(self, people: Sequence[Person], each: int, length: int | None = None) -> list[Document]:
        """`each` texts by every person who has some, with their true authors. Half have this `length`."""
        documents: list[Document] = []
        for person in (person for person in people if person.questioned for _ in range(each)):
            text, *more = self.random.sample(person.questioned, len(person.questioned))
            if length and self.random.random() < 0.5:
                words = _WORD.findall("\n\n".join([text, *more]) if length > 1000 else text)
                text = "".join(words[self.random.randrange(max(len(words) - length, 1)) :][:length])
            documents.append(Document(f"{person.name} {len(documents)}", text, person.name))
        return documents

    def rounds(self, count: int) -> range:
        """English has the most kinds of text, so another language gets half as many problems."""
        return range(count if self.source.language == "English" else count // 2)

    def as_typed(self) -> bool:
        return self.source.as_typed and self.random.random() < 0.5

    def _split(self, person: Person) -> Person:
        if person.questioned or self.source.whole or len(person.known) < 2:
            return person
        at = self.random.randrange(len(person.known))
        return Person(person.name, person.known[:at] + person.known[at + 1 :], person.known[at])


def solve(corpora: Path, work: Callable[[Setting], Iterator[R]], *, backgrounds: bool = True) -> list[R]:
    """All that `work` yields for every setting, on all cores."""
    jobs = [(at, fold) for at in range(len(sources(corpora))) for fold in range(3)]
    pool = Parallel(-1, return_as="generator")
    solved = pool(delayed(partial(_solve, corpora, work, backgrounds))(*job) for job in jobs)
    return [found for own in tqdm(solved, total=len(jobs), leave=False, disable=None) for found in own]


def described(corpora: Path, **counts: int) -> dict[str, object]:
    """What a part was fitted on."""
    return {
        "people": {source.name: len(source.people) for source in sources(corpora)},
        "seed": SEED,
        **counts,
    }


def _solve(
    corpora: Path, work: Callable[[Setting], Iterator[R]], backgrounds: bool, at: int, fold: int
) -> list[R]:
    """Folds 0 and 1 are the halves of a source, and 2 is all of it."""
    source = sources(corpora)[at]
    peers = [other for other in sources(corpora) if other.language == source.language]
    people = source.people[fold::2] if fold < 2 else source.people
    learned = {
        person.name for other in languages(corpora).get(source.language, ()) for person in other.people
    }
    background, left = None, learned - {person.name for person in people}
    if backgrounds and 2 * len(left) >= FEWEST_PEOPLE:
        background = people_of(corpora, source.language).background([person.name for person in people])
    unlike = tuple(other for other in peers if other.kind != source.kind)
    chance = random.Random(f"{SEED} {source.name} {fold}")
    return list(work(Setting(source, people, unlike, background, fold < 2 and source.learned, chance)))
