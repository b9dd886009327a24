"""Charts of likeness in style: the map, the tree, the distances and Zeta."""

from collections.abc import Collection

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from attribution.charts.theme import (
    ACCENT,
    NEUTRAL,
    Colours,
    author_symbols,
    category_axis,
    figure,
    label,
    tint,
)
from attribution.methods.style_map import StyleMap, Tree, Zeta

MOST_COLOURED = 12
"""With more authors than this, the map colours only those chosen."""
FIRM = 0.7
"""The support from which a branch is drawn solid."""

_MOST_LABELLED = 20
_MOST_CROWDED = 6  # Labels among many points, where they would soon cover one another.
_MOST_DRAWN = 3_000  # Points; more go to the graphics card.
_WORDS_EACH = 15
_LONGEST_NAME = 24


def map_chart(result: StyleMap, colours: Colours, chosen: Collection[str] = ()) -> go.Figure:
    """A point for each text, with its author's colour and shape."""
    table, symbols = result.table, author_symbols(colours)
    shown = [name for name in colours if len(colours) <= MOST_COLOURED or name in chosen]
    size, unsigned = (11 if len(table) <= 100 else 6), table["author"].isna()
    others = table[~unsigned & ~table["author"].isin(shown)]
    series = [("Other authors", others, {"color": tint(NEUTRAL, 0.35)})]
    series += [
        (name, table[table["author"] == name], {"color": colours[name], "symbol": symbols[name]})
        for name in shown
    ]
    # A few unsigned texts go on top, and a crowd of them underneath.
    place = len(series) if unsigned.sum() <= _MOST_LABELLED else 0
    series.insert(place, ("Author unknown", table[unsigned], {"color": NEUTRAL, "symbol": "x"}))
    trace = go.Scatter if len(table) <= _MOST_DRAWN else go.Scattergl
    traces = [
        trace(
            x=rows["x"],
            y=rows["y"],
            name=label(name, 28),
            mode="markers",
            marker={"size": size, **marker},
            hovertext=[_hint(*row) for row in rows[["file", "author", "nearest"]].itertuples(index=False)],
            hoverinfo="text",
        )
        for name, rows, marker in series
        if len(rows)
    ]
    named = table if len(table) <= _MOST_LABELLED else table[unsigned & (unsigned.sum() <= _MOST_CROWDED)]
    # Blank lines lift each name off its point.
    names = go.Scatter(
        x=named["x"],
        y=named["y"],
        text=[f"{label(file.rpartition('/')[2], 20)}<br> <br> " for file in named["file"]],
        mode="text",
        textfont={"size": 11},
        cliponaxis=False,
        showlegend=False,
        hoverinfo="skip",
    )
    first, second = (f"{share:.0%} of the variation" for share in result.explained)
    axis = {"showticklabels": False, "showgrid": False, "zeroline": False, "showline": True}
    return figure(
        *traces,
        names,
        height=520,
        xaxis=axis | {"title": first, "linecolor": NEUTRAL},
        yaxis=axis | {"title": second, "linecolor": NEUTRAL},
    )


def tree_chart(tree: Tree, colours: Colours) -> go.Figure:
    """The tree on its side, a line for each leaf. Branches with little support are dotted."""
    leaves = tree.leaves.iloc[tree.order]
    # No two texts are ever very close, so the stretch before the first join is cut short.
    start = tree.joins[0, 2] - 0.1 * np.ptp(tree.joins[:, 2]) - 0.01
    across = np.r_[np.full(len(leaves), start), tree.joins[:, 2]]
    down = np.argsort(tree.order).astype(float).tolist()
    lines: dict[bool, list[tuple[float, float]]] = {True: [], False: []}
    for (one, other), reach, support in zip(
        tree.joins[:, :2].astype(int), tree.joins[:, 2], tree.support, strict=True
    ):
        down.append((down[one] + down[other]) / 2)
        corners = [
            (across[one], down[one]),
            (reach, down[one]),
            (reach, down[other]),
            (across[other], down[other]),
        ]
        lines[bool(support >= FIRM)] += [*corners, (np.nan, np.nan)]
    branches = [
        go.Scatter(
            x=[x for x, _ in lines[firm]],
            y=[y for _, y in lines[firm]],
            mode="lines",
            line={"color": ACCENT, "width": 2} if firm else {"color": NEUTRAL, "width": 1, "dash": "dot"},
            hoverinfo="skip",
        )
        for firm in (False, True)
    ]
    # The last join holds every leaf, so its support means nothing.
    supports = go.Scatter(
        x=tree.joins[:-1, 2],
        y=down[len(leaves) : -1],
        text=[f"{share:.0%}" if share >= 0.5 else "" for share in tree.support[:-1]],
        hovertext=[f"Found in {share:.0%} of resamples" for share in tree.support[:-1]],
        hoverinfo="text",
        mode="text",
        textposition="top right",
        textfont={"size": 10},
    )
    symbols = author_symbols(colours)
    tips = go.Scatter(
        x=across[: len(leaves)],
        y=np.arange(len(leaves)),
        # Not ticks: the browser takes many seconds to lay out hundreds of those.
        mode="markers+text",
        text=[label(name, _LONGEST_NAME) for name in leaves["name"]],
        textposition="middle left",
        cliponaxis=False,
        marker={
            "size": 10,
            "color": [colours.get(author, NEUTRAL) for author in leaves["author"]],
            "symbol": [symbols.get(author, "x") for author in leaves["author"]],
        },
        hovertext=[_hint(*row) for row in leaves.itertuples(index=False)],
        hoverinfo="text",
    )
    return figure(
        *branches,
        supports,
        tips,
        height=max(240, 60 + 19 * len(leaves)),
        margin={"l": 30 + 7 * min(_LONGEST_NAME, leaves["name"].str.len().max())},
        showlegend=False,
        dragmode=False,
        xaxis={"visible": False, "range": [start, across[-1] + 0.03 * (across[-1] - start)]},
        yaxis={"visible": False, "range": [len(leaves), -1]},
    )


def heat_chart(tree: Tree) -> go.Figure:
    """The distance between every two leaves, in the tree's order."""
    names, values = list(tree.distances.index), tree.distances.to_numpy().copy()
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
    axis = category_axis(names, width=20, type="category", tickfont={"size": 10})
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


def _hint(name: str, author: object, nearest: str = "") -> str:
    by = f"By {label(author)}" if isinstance(author, str) else "Author unknown"
    return f"{label(name)}<br>{by}" + (f"<br>Closest to {label(nearest)}" if nearest else "")
