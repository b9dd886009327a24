"""Charts of likeness in style: the map, the tree, the distances and Zeta."""

from collections.abc import Collection, Iterator
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from attribution.charts.labelling import LETTER, place_labels
from attribution.charts.theme import (
    ACCENT,
    NEUTRAL,
    ROOMY,
    Colours,
    author_symbols,
    category_axis,
    figure,
    label,
    tint,
)
from attribution.methods.style_map import StyleMap, Tree, Zeta
from attribution.methods.style_map.tree import Dendrogram

MOST_COLOURED = 12
"""With more authors than this, the map and the trees colour only those chosen."""
FIRM = 0.7
"""The support from which a branch is drawn solid."""

_MOST_LABELLED = 20
_MOST_NAMED = 60  # Texts that the map tries to label.
_MOST_DRAWN = 3_000  # Points; more go to the graphics card.
_WORDS_EACH = 15
_LONGEST_LABEL = 36
_UNSIGNED = {"Questioned": ("Questioned", "x"), "Book": ("Chapter", "star")}


def map_chart(
    result: StyleMap, marks: pd.DataFrame, colours: Colours, chosen: Collection[str] = ()
) -> go.Figure:
    """A point for each text, with its group's colour and shape."""
    table = marks.assign(x=result.table["x"].to_numpy(), y=result.table["y"].to_numpy())
    table["nearest"] = marks["label"].reindex(result.table["nearest"]).to_numpy()
    size, trace = (11 if len(table) <= 100 else 6), go.Scatter if len(table) <= _MOST_DRAWN else go.Scattergl
    traces = [
        trace(
            x=rows["x"],
            y=rows["y"],
            name=name,
            mode="markers",
            marker={"size": size, **marker},
            hovertext=[
                f"{label(row.label)}<br>{name}<br>Closest to {label(row.nearest)}"
                for row in rows.itertuples()
            ],
            hoverinfo="text",
        )
        for name, rows, marker in _series(table, colours, chosen)
    ]
    unsigned = table[table["group"].isna() | table["inferred"]]
    wanted = unsigned.index.append(table.index).unique() if len(table) <= _MOST_NAMED else unsigned.index
    texts = table["label"][wanted if len(wanted) <= _MOST_NAMED else []]
    named = table.join(
        place_labels(table[["x", "y"]], texts.str.len().clip(upper=_LONGEST_LABEL)), how="inner"
    )
    names = [
        go.Scatter(
            x=rows["x"],
            y=rows["y"],
            opacity=opacity,
            text=[label(text, _LONGEST_LABEL) for text in rows["label"]],
            textposition=rows["side"].tolist(),
            **_beside(size + 2),
            textfont={"size": 11},
            cliponaxis=False,
            showlegend=False,
            hoverinfo="skip",
        )
        for opacity, rows in ((1, named[named["on_phone"]]), (ROOMY, named[~named["on_phone"]]))
    ]
    first, second = (
        f"Component {n} ({share:.0%} of the variation)" for n, share in enumerate(result.explained, 1)
    )
    axis = {"showgrid": False, "zeroline": False, "showline": True, "linecolor": NEUTRAL, "ticks": "outside"}
    return figure(*traces, *names, height=480, xaxis=axis | {"title": first}, yaxis=axis | {"title": second})


def tree_chart(
    tree: Dendrogram, marks: pd.DataFrame, colours: Colours, trials: str, chosen: Collection[str] = ()
) -> go.Figure:
    """The tree on its side. A branch's support, among the `trials`, stands on the stem that leads to it."""
    count = len(tree.leaves)
    # No two texts are ever very close, so the stretch before the first join is cut short.
    start = max(tree.heights.min() - 0.1 * np.ptp(tree.heights) - 0.01, 0)
    across, down = np.r_[np.full(count, start), tree.heights], np.argsort(tree.order).astype(float).tolist()
    styles = {
        "": {"color": NEUTRAL, "width": 1},  # A leaf and the root are in every tree.
        f"Support of {FIRM:.0%} or more": {"color": ACCENT, "width": 2.5},
        "Less support": {"color": NEUTRAL, "width": 1.5, "dash": "dot"},
    }
    plain, firm, weak = styles
    kinds = [*[plain] * count, *(firm if share >= FIRM else weak for share in tree.support[:-1]), plain]
    lines: dict[str, list[tuple[float, float]]] = {kind: [] for kind in styles}
    for node, children in enumerate(tree.children, count):
        top, bottom = min(down[child] for child in children), max(down[child] for child in children)
        down.append((top + bottom) / 2)
        lines[kinds[node]] += [(across[node], top), (across[node], bottom), (np.nan, np.nan)]
        for child in children:
            lines[kinds[child]] += [
                (across[child], down[child]),
                (across[node], down[child]),
                (np.nan, np.nan),
            ]
    branches = [
        go.Scatter(
            x=x, y=y, mode="lines", line=styles[kind], name=kind, showlegend=bool(kind), hoverinfo="skip"
        )
        for kind, points in lines.items()
        if points
        for x, y in [np.array(points).T]
    ]
    supports = go.Scatter(
        x=tree.heights[:-1],
        y=down[count:-1],
        text=[f"{share:.0%}" if share >= 0.5 else "" for share in tree.support[:-1]],
        hovertext=[f"Found in {share:.0%} of {trials}" for share in tree.support[:-1]],
        hoverinfo="text",
        **_beside(5),
        textposition="top right",
        textfont={"size": 10},
        showlegend=False,
    )
    leaves = _leaf_marks(tree, marks, colours).assign(y=down[:count])
    tips = [
        go.Scatter(
            x=np.full(len(rows), start),
            y=rows["y"],
            name=name,
            mode="markers",
            marker={"size": 10, **marker},
            cliponaxis=False,
            hovertext=[f"{label(text)}<br>{name}" for text in rows["label"]],
            hoverinfo="text",
        )
        for name, rows, marker in _series(leaves, colours, chosen)
    ]
    # Not ticks: the browser takes many seconds to lay out hundreds of those.
    names = go.Scatter(
        x=across[:count],
        y=leaves["y"],
        **_beside(13),
        text=[label(text, _LONGEST_LABEL) for text in leaves["label"]],
        textposition="middle left",
        textfont={"size": 11},
        cliponaxis=False,
        showlegend=False,
        hoverinfo="skip",
    )
    reach = [start, across[-1] + 0.03 * (across[-1] - start)]
    axis = {"showline": True, "linecolor": NEUTRAL, "ticks": "outside", "showgrid": False, "zeroline": False}
    return figure(
        *branches,
        supports,
        *tips,
        names,
        height=max(280, 130 + 17 * count),
        margin={"l": 32 + LETTER * min(_LONGEST_LABEL, leaves["label"].str.len().max())},
        dragmode=False,
        xaxis=axis | {"title": "Ward's distance", "range": reach},
        yaxis={"visible": False, "range": [count, -1]},
    )


def heat_chart(tree: Tree, marks: pd.DataFrame) -> go.Figure:
    """The distance between every two leaves, in the tree's order."""
    names = [marks["label"].get(name, name) for name in tree.distances.index]
    values = tree.distances.to_numpy().copy()
    np.fill_diagonal(values, np.nan)
    # Numbered, so that each name is a category of its own whatever it looks like.
    places = [f"{at}. {label(name)}" for at, name in enumerate(names, 1)]
    low, high = np.nanquantile(values, [0.01, 0.9])
    cells = go.Heatmap(
        z=values,
        x=places,
        y=places,
        zmin=low,
        zmax=high,
        colorscale=[(0, tint(ACCENT, 1)), (1, tint(ACCENT, 0.05))],
        colorbar={"title": "Distance", "orientation": "h", "thickness": 10, "len": 0.6, "y": 1},
        hoverongaps=False,
        hovertemplate="%{y}<br>%{x}<br>Distance %{z:.2f}<extra></extra>",
    )
    axis = category_axis(names, width=_LONGEST_LABEL, type="category", tickfont={"size": 10})
    return figure(
        cells,
        height=min(860, 300 + 14 * len(names)),
        xaxis=axis | {"showticklabels": len(names) <= _MOST_LABELLED},
        yaxis=axis | {"autorange": "reversed"},
    )


def zeta_chart(result: Zeta, colours: Colours) -> go.Figure:
    """The words that most divide two authors, the first's to the right."""
    table = result.table
    sides = table[table["zeta"] > 0].head(_WORDS_EACH), table[table["zeta"] < 0].tail(_WORDS_EACH)
    shown = pd.concat(sides, ignore_index=True)
    first, second = label(result.first), label(result.second)
    bars = [
        go.Bar(
            x=rows["zeta"],
            y=rows.index,
            orientation="h",
            name=label(author, 28),
            marker_color=colours[author],
            hovertext=[
                f"{label(row.word)}<br>{first}: {row.first:.0%}<br>{second}: {row.second:.0%}"
                for row in rows.itertuples()
            ],
            hoverinfo="text",
        )
        for author, rows in (
            (result.first, shown[shown["zeta"] > 0]),
            (result.second, shown[shown["zeta"] < 0]),
        )
    ]
    return figure(
        *bars,
        height=110 + 19 * len(shown),
        barmode="overlay",
        xaxis={"title": "Zeta", "range": [-1, 1]},
        yaxis=category_axis(list(shown["word"]), autorange="reversed"),
    )


def _beside(pixels: int) -> dict[str, Any]:
    """Keywords for texts that stand clear of their points, by way of an unseen marker."""
    return {"mode": "markers+text", "marker": {"size": pixels, "opacity": 0}}


def _series(
    marks: pd.DataFrame, colours: Colours, chosen: Collection[str] = ()
) -> Iterator[tuple[str, pd.DataFrame, dict[str, Any]]]:
    """Each entry of the legend, with its texts and their marker. What comes later is drawn on top."""
    symbols, groups = author_symbols(colours), marks["group"]
    shown = [name for name in colours if len(colours) <= MOST_COLOURED or name in chosen]
    signed = marks[groups.notna() & ~marks["inferred"]]
    known = [("Others", signed[~signed["group"].isin(shown)], {"color": tint(NEUTRAL, 0.35)})]
    known += [
        (label(name, 28), signed[signed["group"] == name], {"color": colours[name], "symbol": symbols[name]})
        for name in shown
    ]
    unknown: list[tuple[str, pd.DataFrame, dict[str, Any]]] = []
    unsigned = marks[groups.isna() | marks["inferred"]]
    for role, rows in unsigned.groupby("role"):
        kind, symbol = _UNSIGNED.get(role, ("Not given", "hourglass"))
        unknown.append((kind, rows[~rows["group"].isin(shown)], {"color": NEUTRAL, "symbol": symbol}))
        for name in shown:
            hollow = {"color": colours[name], "symbol": symbols[name] + "-open" + "-dot" * (role == "Book")}
            title = f"{kind}, given to {label(name, 28)}"
            unknown.append((title, rows[rows["group"] == name], hollow | {"line": {"width": 2}}))
    # A few unsigned texts go on top, and a crowd of them underneath.
    series = [*known, *unknown] if len(unsigned) <= _MOST_NAMED else [*unknown, *known]
    return (each for each in series if len(each[1]))


def _leaf_marks(tree: Dendrogram, marks: pd.DataFrame, colours: Colours) -> pd.DataFrame:
    """The marks of a tree's leaves. One that pools an author's texts has the author's name."""
    names = tree.leaves["name"]
    pooled = pd.DataFrame(
        {"label": names, "group": names.where(names.isin(colours)), "role": "", "inferred": False}
    )
    return pd.concat([marks, pooled.set_axis(names).drop(marks.index, errors="ignore")]).loc[names]
