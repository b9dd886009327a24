"""Verification problems, measured once."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from attribution.methods.scorers.candidates import arranged
from attribution.methods.verify.comparison import Comparison
from attribution.reading import Corpus
from fitting.people import Person, as_corpus
from fitting.problems import Setting, solve


def pairs(corpora: Path) -> pd.DataFrame:
    """A row for each questioned text: its measurements, and what is true of it."""
    return pd.concat(solve(corpora, _pairs), ignore_index=True)


def _pairs(setting: Setting) -> Iterator[pd.DataFrame]:
    """In a third, the reference is of another kind."""
    for number in setting.rounds(30):
        drawn, length = setting.draw(40), setting.length()
        candidate = next((person for person in drawn if person.questioned), drawn[0])
        others = [person for person in drawn if person is not candidate]
        rivals = [person for person in others if person.questioned][:3]
        texts = setting.questioned([candidate], 3, length) + setting.questioned(rivals, 2, length)
        far, count = bool(setting.unlike) and number % 3 == 2, setting.random.choice((6, 12, 30, 30))
        crowd = (
            setting.draw_unlike(count)
            if far
            else [person for person in others if person not in rivals][:count]
        )
        if not (texts and crowd):
            continue
        reference = _few_works(crowd, setting.random.choice((6, 30)))
        sides = (arranged(as_corpus(side)) for side in (setting.thinned([candidate], 1), reference))
        comparison = Comparison(next(sides), next(sides), setting.background, setting.as_typed())
        if (~comparison.works.own).sum() >= 5:
            used = [np.ones(len(comparison.works.people), bool)] * len(texts)
            yield comparison.measure(Corpus(tuple(texts)), used).assign(
                source=setting.source.name,
                language=setting.source.language,
                covered=setting.covered,
                matched=not far,
                same=[text.author == candidate.name for text in texts],
            )


def _few_works(people: list[Person], works: int) -> list[Person]:
    """About so many works in all, of a passage or two each. Ten short messages count as one."""
    each = -(-works // len(people)) * (10 if np.median([len(p.known[0][0]) for p in people]) < 200 else 1)
    return [replace(person, known=tuple(work[:2] for work in person.known[:each])) for person in people]
