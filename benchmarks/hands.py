"""Measure the counting of hands and `segment`, as shipped and refitted without each set's own sources.

usage: python -m benchmarks.hands CORPORA [--parts drawn texts alone books]

CORPORA is the folder that `make fit` takes. In it, hands/SET holds `text.txt`, `hands.csv` (`from_word`,
`to_word`, `author`; `A+B` is joint) and perhaps `known/`, or a folder of these for each text.
"""

from functools import cache

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.special import expit

from attribution import cluster, read, segment
from attribution.fitted import fitted
from attribution.methods.hands.contrast import logit
from attribution.methods.hands.counting import FIRM, LIKELY
from attribution.reading import Corpus
from benchmarks.books import main
from fitting import hands as fitting
from fitting import hands_problems as problems

SOURCES = {
    "henry_viii": ["plays"],
    "psyche": ["plays"],
    "spliced": ["german"],
    "one_hand": ["german"],
    "novels_en": ["novels"],
    "fiction": ["novels"],
    "mixed": ["news", "columns"],
    "single": ["novels", "german"],
}
"""The sources of the fit that a set shares texts or a kind with, where their name is not the set's."""


@cache
def measured(corpora):
    return (
        fitting.measured_books(problems.books(corpora, fitting.SEED)),
        fitting.measured_texts(problems.texts(corpora, fitting.SEED)),
    )


def refitted(corpora, name):
    books, texts = (table[~table["source"].isin(SOURCES.get(name, [name]))] for table in measured(corpora))
    return fitting.fit_books(books) | fitting.fit_texts(texts)


def both_ways(corpora, sets, measure):
    """The mean of `measure` over each set's items, with the shipped numbers and with refitted ones."""
    rows, shipped = {}, dict(fitted("hands"))
    for name, items in sets.items():
        for way, values in (("left out", refitted(corpora, name)), ("shipped", shipped)):
            fitted("hands").update(values)
            rows[name, way] = pd.DataFrame(map(measure, items)).astype(float).mean()
    return pd.DataFrame(rows).T


def drawn(corpora):
    """The fit's own problems, each judged by a fit without its source."""
    rows = []
    for kind, table in zip(("chapters", "text"), measured(corpora), strict=True):
        for source, own in table.groupby("source"):
            model = refitted(corpora, source)[f"several_in_{kind}"]
            several, mixed = (
                expit([logit(model, row) for row in own["measures"]]),
                own["hands"].to_numpy() > 1,
            )
            found = {"kind": kind, "source": source, "mixed": mixed, "several": several > LIKELY}
            rows.append(pd.DataFrame(found | {"firmly": several > FIRM}))
    table = pd.concat(rows)
    table = pd.concat([table, table.assign(source="all")])
    return table.groupby(["kind", "source", "mixed"]).mean().unstack()


def texts(corpora):
    def along(table, column):
        """The value at 1,000 evenly spaced places."""
        ends = table["to_word"].to_numpy(float)
        return table[column].to_numpy(str)[np.searchsorted(ends / ends[-1], (np.arange(1000) + 0.5) / 1000)]

    def accuracy(truth, table):
        sole = np.char.find(truth, "+") < 0
        shared = pd.crosstab(truth[sole], along(table, "hand")[sole]).to_numpy()
        return shared[linear_sum_assignment(-shared)].sum() / sole.sum()

    def measure(folder):
        truth, text = along(pd.read_csv(folder / "hands.csv"), "author"), read(folder / "text.txt")
        result, authors = segment(text), len({author for author in truth if "+" not in author})
        row = {"accuracy": accuracy(truth, result.table), "said one": len(result.hands) == 1}
        row["number given"] = accuracy(truth, segment(text, authors=authors).table)
        if (folder / "known").exists():
            row["known"] = (along(segment(text, folder / "known").table, "hand") == truth).mean()
        return row

    sets = {s.name: sorted(f.parent for f in s.rglob("hands.csv")) for s in sorted(corpora.glob("hands/*/"))}
    return both_ways(corpora, sets, measure)


def alone(corpora):
    """Whole novels, and one person's separate pieces."""
    sets = {"novels_en": sorted(corpora.glob("attribution/novels_en/known/*/*.txt"))}
    for pool in ("workers", "news", "fiction"):
        people = sorted(corpora.glob(f"people/{pool}/known/*/"))
        sets[pool] = [[person, corpora / "people" / pool / "questioned" / person.name] for person in people]
    read_sets = {name: list(map(read, items)) for name, items in sets.items()}
    # A fresh corpus each time, since one keeps what was worked out from it.
    return both_ways(
        corpora, read_sets, lambda book: {"said one": len(cluster(Corpus(book.documents)).hands) == 1}
    )


def books(corpora):
    def measure(folder):
        authors, found = pd.read_csv(folder / "truth.csv")["author"], len(cluster(folder / "chapters").hands)
        return {
            "count right": found == authors[~authors.str.contains("+", regex=False)].nunique(),
            "said one": found == 1,
        }

    sets = {s.name: sorted(f.parent for f in s.rglob("truth.csv")) for s in sorted(corpora.glob("books/*/"))}
    return both_ways(corpora, sets, measure)


if __name__ == "__main__":
    main({"drawn": drawn, "texts": texts, "alone": alone, "books": books}, __doc__)
