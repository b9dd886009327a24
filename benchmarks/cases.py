"""Measure attribution and verification on cases shaped like real ones.

usage: python -m benchmarks.cases CORPORA [--tasks lineups unlike matched far alone] [--draws 60] [--left-out]
                                          [--no-punctuation]

CORPORA/people/POOL holds `known/PERSON/*.txt` and `questioned/PERSON/*.txt`. With --left-out, each pool that
the English background learned from is measured with a background that has not met its source.
"""

import argparse
import random
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd

from attribution import attribute, read, verify
from attribution.reading import Corpus, Document
from fitting.background import languages, people_of

Person = tuple[Path, str]
Figures = dict[str, float]

ORDINARY = ["students", "workers", "mails", "sms", "news", "fiction"]
LONG = ["students", "workers", "news", "fiction"]
SOURCES = {"mails": "mails", "sms": "sms", "news": "news", "fiction": "fiction", "disguised": "workers"}


@cache
def texts(person: Person, side: str) -> tuple[Document, ...]:
    pool, name = person
    return tuple(replace(d, name=f"{name}/{d.name}", author=name) for d in read(pool / side / name))


def gathered(people: list[Person], side: str, most: int | None = None) -> Corpus:
    return Corpus(tuple(document for person in people for document in texts(person, side)[:most]))


def everyone(pool: Path) -> list[Person]:
    return [(pool, folder.name) for folder in sorted((pool / "known").iterdir())]


def other_genre(pool: Path) -> Path:
    return pool.with_name("news" if pool.name in ("fiction", "workers") else "fiction")


def verdicts(cases: Iterator[tuple[list[Person], list[Person]]]) -> Figures:
    """For each case: its candidates, and the people whose texts are questioned."""
    tables = []
    for candidates, asked in cases:
        questioned, names = gathered(asked, "questioned"), [name for _, name in candidates]
        truth = [document.author if document.author in names else None for document in questioned]
        tables.append(attribute(gathered(candidates, "known"), questioned).table.assign(truth=truth))
    table = pd.concat(tables)
    own, others = table[table.truth.notna()], table[table.truth.isna()]
    return {
        "accuracy": (own.closest == own.truth).mean(),
        "named rightly": (own.author == own.truth).mean(),
        "named wrongly": (own.author.notna() & (own.author != own.truth)).mean(),
        "denied": (own.verdict == "none of these").mean(),
        "others named": others.author.notna().mean(),
    }


def lineups(pool: Path, draws: int) -> Figures:
    """Two, three or five candidates, and four other people, all from the pool."""
    chance, sizes = random.Random(0), [(2, 3, 5)[draw % 3] for draw in range(draws)]
    drawn = (chance.sample(everyone(pool), size + 4) for size in sizes)
    return verdicts((people[:-4], people) for people in drawn)


def unlike(pool: Path, draws: int) -> Figures:
    """One candidate and four other people from the pool, and two candidates of another genre."""
    chance = random.Random(1)
    drawn = (chance.sample(everyone(pool), 5) for _ in range(draws))
    return verdicts(([people[0], *chance.sample(everyone(other_genre(pool)), 2)], people) for people in drawn)


def ratios(pool: Path, draws: int, source: Path | None) -> Figures:
    """The candidate's texts and one by each of three others, against a reference of about 30 works."""
    chance, tables = random.Random(2), []
    for _ in range(draws):
        candidate, *others = chance.sample(everyone(pool), len(everyone(pool)))
        crowd = (others[3:] if source == pool else everyone(source) if source else [])[:30]
        each = max(30 // max(len(crowd), 1), 1) * (10 if source and source.name == "sms" else 1)
        questioned = Corpus((*texts(candidate, "questioned"), *gathered(others[:3], "questioned", 1)))
        table = verify(gathered([candidate], "known"), questioned, gathered(crowd, "known", each)).table
        tables.append(table.assign(same=[document.author == candidate[1] for document in questioned]))
    table = pd.concat(tables)
    own, others = (table.log10_lr.fillna(0)[table.same == same] for same in (True, False))
    return {
        "Cllr": (np.log2(1 + 10**-own).mean() + np.log2(1 + 10**others).mean()) / 2,
        "own supported": (own >= 0.3).mean(),
        "others supported": (others >= 0.3).mean(),
        "others tenfold": (others >= 1).mean(),
        "no ratio": table.log10_lr.isna().mean(),
    }


TASKS: dict[str, tuple[Callable[[Path, int], Figures], list[str]]] = {
    "lineups": (lineups, ORDINARY),
    "disguised": (lineups, ["disguised"]),
    "unlike": (unlike, LONG),
    "matched": (lambda pool, draws: ratios(pool, draws, pool), ORDINARY),
    "far": (lambda pool, draws: ratios(pool, draws, other_genre(pool)), [*LONG, "mails"]),
    "alone": (lambda pool, draws: ratios(pool, draws, None), ["students", "workers"]),
}


def without_source(corpora: Path, pool: str):
    (source,) = (source for source in languages(corpora)["English"] if source.name == SOURCES[pool])
    return people_of(corpora, "English").background([person.name for person in source.people])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=list(TASKS))
    parser.add_argument("--draws", type=int, default=60)
    parser.add_argument("--left-out", action="store_true")
    parser.add_argument("--no-punctuation", action="store_true", help="for the tasks that attribute")
    options, background = parser.parse_args(), cache(without_source)
    for task in options.tasks:
        measure, pools = TASKS[task]
        if options.left_out:
            pools = [pool for pool in (ORDINARY if task == "alone" else pools) if pool in SOURCES]
        rows = {}
        for pool in pools:
            with ExitStack() as stack:
                if options.left_out:
                    unmet = background(options.corpora, pool)
                    stack.enter_context(patch("attribution.fitted.background.load", return_value=unmet))
                if options.no_punctuation:
                    stack.enter_context(patch(f"{__name__}.attribute", partial(attribute, punctuation=False)))
                rows[pool] = measure(options.corpora / "people" / pool, options.draws)
        table = pd.DataFrame(rows).T
        table.loc["mean"] = table.mean()
        print(f"{task}\n{table.round(3).to_string()}\n", flush=True)


if __name__ == "__main__":
    main()
