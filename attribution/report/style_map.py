"""The style map, laid out for the page and the report."""

from collections.abc import Collection

from attribution.charts.style_map import FIRM, MOST_COLOURED, heat_chart, map_chart, tree_chart, zeta_chart
from attribution.charts.theme import Authors, author_colours, colours_beside
from attribution.methods.scorers.delta import CosineDelta
from attribution.methods.style_map import StyleMap, Zeta
from attribution.methods.style_map.tree import RESAMPLES
from attribution.reading import Corpus
from attribution.report.sections import Report, Section
from attribution.report.tables import titled

_MOST_UNFOLDED = 60  # Leaves.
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
_METHODS = (
    "Each text was described by z-scored rates of the {words:,} commonest words, scaled to unit length, "
    "and texts were compared by cosine Delta. The map shows the first two principal components. The tree was "
    "built by Ward's method, and a branch's support is its share of {resamples} bootstrap resamples of the "
    "words. Zeta is Burrows's measure in Craig's form, on segments of equal length."
)


def map_section(
    texts: Corpus, result: StyleMap, known: Authors = (), chosen: Collection[str] = ()
) -> Section:
    """The map. Among many authors only the `chosen` are coloured; the `known` keep their usual colours."""
    colours = _colours(texts, known)
    about = (
        "Texts that use common words alike lie close together. A flat map shows only part of the "
        "differences, and closeness is no verdict: genre, date and subject bring texts together too."
    )
    if len(colours) > MOST_COLOURED:
        about += " With so many authors, only the two who are being compared are coloured."
    return Section("The map", about, map_chart(result, colours, chosen))


def likeness_sections(texts: Corpus, result: StyleMap, known: Authors = ()) -> list[Section]:
    tree = result.tree
    return [
        Section(
            "The tree",
            "The further left two branches join, the more alike they are. A percentage is how often the same "
            f"branch grew when the words were resampled. Do not rely on dotted ones, under {FIRM:.0%}.",
            tree_chart(tree, _colours(texts, known)),
            folded=len(tree.leaves) > _MOST_UNFOLDED,
        ),
        Section(
            "Distances",
            "The stronger the colour, the more alike the two are. Rows and columns are both in the tree's "
            "order, so a group shows as a square on the diagonal.",
            heat_chart(tree),
        ),
        Section("Every distance", table=tree.distances.rename_axis("Text"), folded=True),
        Section("Each text's closest", table=titled(result.table[[*_COLUMNS]], **_COLUMNS), folded=True),
    ]


def zeta_sections(texts: Corpus, result: Zeta, known: Authors = ()) -> list[Section]:
    about = (
        f"Zeta is the share of one author's {result.segment:,}-word passages that hold a word, less the "
        "share of the other's. It picks up subjects as well as habits."
    )
    titles = ["Word", f"First: {result.first}", f"Second: {result.second}", "Zeta"]
    return [
        Section(
            "Words that one prefers and the other avoids",
            "\n\n".join([result.summary, " ".join([about, *result.notes])]),
            zeta_chart(result, _colours(texts, known)),
        ),
        Section("More of these words", table=result.table.set_axis(titles, axis=1), folded=True),
    ]


def report(texts: Corpus, result: StyleMap, contrast: Zeta | None = None, known: Authors = ()) -> Report:
    known, chosen = tuple(known), (contrast.first, contrast.second) if contrast else ()
    parts = [
        map_section(texts, result, known, chosen),
        *(zeta_sections(texts, contrast, known) if contrast else ()),
        *likeness_sections(texts, result, known),
    ]
    methods = _METHODS.format(words=result.words, resamples=RESAMPLES)
    settings = {"words": result.words}
    return Report(
        "Style map",
        result.summary,
        parts,
        {"Mapped": texts},
        methods,
        CosineDelta.references,
        settings,
        result.notes,
        method="Cosine Delta with Ward's tree, and Zeta",
        limits=["The style map describes the texts and gives no verdict, so it has no rate of error."],
    )


def _colours(texts: Corpus, known: Authors) -> dict[str, str]:
    return colours_beside(list(author_colours(text.author for text in texts)), known)
