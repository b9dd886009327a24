"""The style map, laid out for the page and the report."""

from collections.abc import Callable

import pandas as pd

from attribution.case.mapping import Mapped
from attribution.charts.style_map import FIRM, MOST_COLOURED, heat_chart, map_chart, tree_chart, zeta_chart
from attribution.charts.theme import author_colours, colours_beside
from attribution.errors import InputError
from attribution.features.frequent.settings import RANGE
from attribution.methods.scorers.delta import CosineDelta
from attribution.methods.style_map import StyleMap, consensus, sorting, zeta
from attribution.methods.style_map.marks import AUTHOR
from attribution.methods.style_map.sorting import SHUFFLES
from attribution.methods.style_map.tree import RESAMPLES
from attribution.report.sections import Report, Section
from attribution.report.tables import titled
from attribution.wording import counted, listed, p_value

REFERENCES = CosineDelta.references

_MOST_UNFOLDED = 100  # Leaves.
_MOST_REPORTED = 250_000  # Cells of a table of frequencies that a report holds.
_COLUMNS = {
    "file": "Text",
    "author": "Author",
    "words": "Words",
    "nearest": "Closest text",
    "nearest_author": "Its author",
    "distance": "Distance",
    "x": "Map x",
    "y": "Map y",
}
TABLES: dict[str, Callable[[StyleMap], pd.DataFrame]] = {
    "Each text's closest": lambda result: titled(result.table[[*_COLUMNS]], **_COLUMNS),
    "Frequencies": lambda result: result.frequencies.table.rename_axis("Text"),
    "Z-scores": lambda result: result.frequencies.z_scores.rename_axis("Text"),
    "Distances": lambda result: result.distances.rename_axis("Text"),
    "Loadings": lambda result: titled(result.loadings, x="Component 1", y="Component 2"),
}
"""All that a reader needs to draw the map again, by title."""


def map_section(view: Mapped) -> Section:
    colours, result = _colours(view), view.result
    about = "Texts that are written alike lie close together. That is no verdict: genre and date do it too."
    if len(colours) > MOST_COLOURED:
        about += f" With so many authors, only {listed(view.pair)} are coloured."
    chart = map_chart(result, view.marks, colours, view.pair)
    return Section("The map", about, chart, caption=f"Principal components of {_basis(result)}.")


def tree_sections(view: Mapped) -> list[Section]:
    tree, basis = view.result.tree, _basis(view.result)
    return [
        Section(
            "The tree",
            "The further left two branches join, the more alike they are. A percentage is how often the same "
            f"branch grew when the {view.result.features.noun} were drawn again at random. Do not rely on "
            f"dotted ones, under {FIRM:.0%}.",
            tree_chart(tree, view.marks, _colours(view), "resamples", view.pair),
            folded=len(tree.leaves) > _MOST_UNFOLDED,
            wide=True,
            caption=f"Ward's tree on cosine Delta, for {basis}. Percentages give the support in {RESAMPLES} "
            "bootstrap resamples of the features.",
        ),
        Section(
            "How alike is each pair?",
            "The stronger the colour, the more alike the two are. Rows and columns are both in the tree's "
            "order, so a group shows as a square on the diagonal.",
            heat_chart(tree, view.marks),
            folded=True,
            wide=True,
            caption=f"Cosine Delta for {basis}, in the order of Ward's tree.",
        ),
    ]


def consensus_sections(view: Mapped) -> list[Section]:
    found = consensus(view.result)
    return [
        Section(
            "The consensus tree",
            f"{found.summary} Only these are drawn, each with its share of the settings. "
            "Texts on one upright line have no settled order among themselves.",
            tree_chart(found.tree, view.marks, _colours(view), "settings", view.pair),
            wide=True,
            caption=f"Majority-rule consensus of {len(found.settings)} Ward's trees on cosine Delta, from "
            f"{RANGE}. Percentages give the share of trees with a branch, which stands at its mean height.",
        )
    ]


def sorting_sections(view: Mapped, column: str) -> list[Section]:
    found = sorting(view.result, column)
    table = {
        "Grouped by": found.table.grouping,
        "Groups": found.table.groups,
        "Variation explained": found.table.explained.clip(0).map("{:.1%}".format),
        "With the other held fixed": found.table.p_value.map(p_value, na_action="ignore").fillna("no test"),
    }
    how = (
        f"This rests on the {counted(found.works, 'work')} with both an author and a “{column}”. The shares "
        "allow for the number of groups. A p-value under 0.05 means that the grouping matters even among "
        "texts that agree in the other."
    )
    return [Section(f"Author, or “{column}”?", f"{found.summary}\n\n{how}", table=pd.DataFrame(table))]


def zeta_sections(view: Mapped) -> list[Section]:
    result = zeta(view.texts, *view.pair)
    about = (
        f"Zeta is the share of one author's {result.segment:,}-word passages that hold a word, less the "
        "share of the other's. It picks up subjects as well as habits. Among equal bars, the word whose "
        "rates differ most stands furthest out."
    )
    titles = ["Word", f"First: {result.first}", f"Second: {result.second}", "Zeta"]
    return [
        Section(
            "Words that one prefers and the other avoids",
            "\n\n".join([result.summary, " ".join([about, *result.notes])]),
            zeta_chart(result, colours_beside(list(author_colours(view.result.authors)), view.known)),
            caption=f"Craig's Zeta for {result.first} against {result.second}, on segments of "
            f"{result.segment:,} words.",
        ),
        Section("More of these words", table=result.table.set_axis(titles, axis=1), folded=True),
    ]


def table_section(result: StyleMap, title: str, *, folded: bool = False) -> Section:
    about = f"Uses per 1,000 {result.features.unit}." if title == "Frequencies" else ""
    return Section(title, about, table=TABLES[title](result), folded=folded)


def methods(view: Mapped) -> str:
    """A paragraph that could stand in a paper."""
    result = view.result
    cut = (
        f"Texts were cut into consecutive samples of {size:,} words. "
        if (size := result.features.sample)
        else ""
    )
    tested = (
        " Authors and metadata were compared by adjusted R² (PERMANOVA) on the mean of each work, and each "
        f"was tested by {SHUFFLES} permutations within the groups of the other."
    )
    return (
        f"{cut}Each of the {len(result.table):,} {'samples' if cut else 'texts'} was described by its rates "
        f"of the {result.words:,} commonest {result.features.noun}, z-scored and scaled to unit length, and "
        f"they were compared by cosine Delta. {result.features.sentence} The map shows the first two "
        "principal components. The tree was built by Ward's method, and a branch's support is its share of "
        f"{RESAMPLES} bootstrap resamples of the features. The consensus tree keeps the branches found in "
        f"over half of the trees from {RANGE}. Zeta is Burrows's measure in Craig's form, on segments of "
        "equal length."
        f"{tested if view.groupings[1:] else ''}"
    )


def report(view: Mapped) -> Report:
    result = view.result
    parts = [map_section(view), *tree_sections(view), *consensus_sections(view)]
    for column in view.groupings[1:]:
        try:
            parts += sorting_sections(view, column)
        except InputError as error:
            parts.append(Section(f"Author, or “{column}”?", str(error)))
    parts += zeta_sections(view) if view.pair else ()
    small = len(result.table) * max(result.words, len(result.table)) <= _MOST_REPORTED
    titles = TABLES if small else ("Each text's closest", "Loadings")
    parts += [table_section(result, title, folded=True) for title in titles]
    settings = {**result.features.changed, "words": result.words}
    return Report(
        "Style map",
        result.summary,
        parts,
        {"Mapped": view.texts},
        methods(view),
        REFERENCES,
        settings,
        result.notes,
        method="Cosine Delta with Ward's tree, and Zeta",
        limits=["The style map describes the texts and gives no verdict, so it has no rate of error."],
    )


def _basis(result: StyleMap) -> str:
    features = result.features
    kind = f"samples of {features.sample:,} words" if features.sample else "texts"
    changes = [f"culled at {features.culling:.0%}"] * bool(features.culling)
    changes += ["without pronouns"] * (not features.pronouns) + ["with punctuation"] * bool(
        features.punctuation
    )
    changes += [f"with {counted(len(features.exclude), 'word')} left out"] * bool(features.exclude)
    return ", ".join(
        [f"the {result.words:,} commonest {features.noun} in {len(result.table):,} {kind}", *changes]
    )


def _colours(view: Mapped) -> dict[str, str]:
    groups = author_colours(view.marks["group"].dropna())
    return colours_beside(list(groups), view.known) if view.by == AUTHOR else groups
