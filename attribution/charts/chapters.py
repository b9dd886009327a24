"""Charts of a book's chapters. Chapters run from left to right in each."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from attribution.charts.theme import ACCENT, NEUTRAL, Colours, figure, label, tint
from attribution.methods.hands import Grouping, Vote
from attribution.methods.hands.sections import CLEAR

_MOST_NAMED = 12  # Hands in a legend.
_MOST_LETTERED = 30  # Chapters whose cells have room for a letter.
_MOST_SPACED = 130  # Chapters that have room for a gap between them.


def support_chart(grouping: Grouping, colours: Colours) -> go.Figure:
    """A bar for each chapter in its hand's colour, as high as its support, hatched if doubtful."""
    table = grouping.table
    bars = []
    for name in grouping.hands:
        rows = table[table["group"] == name]
        hints = [
            f"{label(row.file)}<br>{label(name)}: "
            + ("as you said" if row.known else f"{row.support:.0%} of resamples")
            for row in rows.itertuples()
        ]
        marker = {"color": colours[name], "pattern": {"shape": np.where(rows["doubtful"], "/", "")}}
        heights = rows["support"].fillna(1)
        # Left to itself, Plotly widens the bars of a trace to the smallest gap between them.
        bars.append(go.Bar(x=rows.index + 1, y=heights, width=_width(table), marker=marker, **_hinted(hints)))
    mixed = table.index[table["mixed"]] + 1
    flags = go.Scatter(
        x=mixed,
        y=[1.07] * len(mixed),
        mode="markers",
        marker={"symbol": "triangle-down", "size": 10, "color": NEUTRAL},
        name="More than one hand",
        showlegend=True,
        hoverinfo="skip",
    )
    support = {"title": "Support", "tickformat": ".0%", "range": [0, 1.14], "tickvals": [0, 0.5, 1]}
    return _along_book(table, [*bars, *legend_traces(colours), flags], height=280, yaxis=support)


def inside_chart(grouping: Grouping, colours: Colours) -> go.Figure:
    """Each chapter as a column, read downwards, coloured by the hand of its sections."""
    sections = grouping.sections.assign(clear=grouping.sections["probability"] > CLEAR)
    keys = sections[["file", "group", "clear"]]
    runs = sections.groupby((keys != keys.shift()).any(axis=1).cumsum()).agg(
        {"file": "first", "group": "first", "clear": "first", "start": "first", "end": "last"}
    )
    length = runs.groupby("file")["end"].transform("max")
    hints = [
        f"{label(run.file)}<br>{label(run.group)}{'' if run.clear else ', but not clearly'}"
        for run in runs.itertuples()
    ]
    shades = [tint(colours[run.group], 1 if run.clear else 0.3) for run in runs.itertuples()]
    bars = go.Bar(
        x=pd.Index(grouping.table["file"]).get_indexer(runs["file"]) + 1,
        width=_width(grouping.table),
        base=runs["start"] / length,
        y=(runs["end"] - runs["start"]) / length,
        marker={"color": shades, "line": {"width": 0}},
        **_hinted(hints),
    )
    place = {"range": [1, 0], "tickvals": [0, 0.5, 1], "ticktext": ["Start", "Middle", "End"]}
    return _along_book(grouping.table, [bars, *legend_traces(colours)], height=280, yaxis=place)


def hands_chart(grouping: Grouping) -> go.Figure:
    """The separation of the groups for each number of them, against the line that they must pass."""
    numbers, gaps = grouping.evidence["hands"], grouping.evidence["separation"].clip(lower=0)
    bars = go.Bar(
        x=numbers,
        y=gaps,
        width=0.6,
        marker_color=np.where(gaps > grouping.bar, ACCENT, tint(NEUTRAL, 0.6)),
        hovertemplate="%{x} groups: %{y:.2f}<extra></extra>",
    )
    chart = figure(
        bars,
        height=280,
        xaxis={"title": "Number of groups", "dtick": 1},
        yaxis={"title": "Separation", "range": [0, 1.25 * max(gaps.max(), grouping.bar)]},
    )
    return chart.add_hline(
        grouping.bar, line={"dash": "dash", "color": NEUTRAL}, annotation_text="Far enough apart"
    )


def vote_chart(vote: Vote, colours: Colours) -> go.Figure:
    """Feature sets × chapters, with the majority and the broken ties below."""
    table = vote.table
    rows = {name.capitalize(): table[name] for name in vote.voters} | {"<b>Majority</b>": table["group"]}
    if table["tie_break"].notna().any():
        rows["Tie-break"] = table["tie_break"]
    key = {name: colours[name] for name in vote.hands}
    codes = np.array([pd.Index(vote.hands).get_indexer(row) for row in rows.values()], float)
    codes[codes < 0] = np.nan
    codes[len(vote.voters), table["tied"]] = len(key)
    names, shades = [*vote.hands, "Tie"], [*key.values(), NEUTRAL]

    def cells(words: Sequence[str]) -> list[list[str]]:
        return [["" if np.isnan(code) else words[int(code)] for code in row] for row in codes]

    grid = go.Heatmap(
        z=codes,
        x0=1,
        zmin=-0.5,
        zmax=len(key) + 0.5,
        colorscale=[((at + end) / len(shades), shade) for at, shade in enumerate(shades) for end in (0, 1)],
        showscale=False,
        xgap=int(len(table) <= _MOST_SPACED),
        ygap=3,
        hoverongaps=False,
        hoverinfo="text",
        hovertext=[
            [f"{label(file)}<br>{name}" for file, name in zip(table["file"], row, strict=True)]
            for row in cells([label(name) for name in names])
        ],
    )
    lettered = initials(vote.hands) if len(table) <= _MOST_LETTERED else []
    if lettered:
        grid.update(text=cells([*map(label, lettered), "="]), texttemplate="%{text}", textfont_size=11)
    voters = {"tickvals": list(range(len(rows))), "ticktext": list(rows), "range": [len(rows) - 0.5, -0.5]}
    ties = legend_traces({"Tie": NEUTRAL}) if table["tied"].any() else []
    return _along_book(
        table, [grid, *legend_traces(key, lettered), *ties], height=120 + 34 * len(rows), yaxis=voters
    )


def initials(names: Sequence[str]) -> list[str]:
    """One or two characters for each name, all different.

    >>> initials(["Twain", "Hand 1"]), initials(["Mary Smith", "Mark Twain"]), initials(["Mary", "Mark"])
    (['Tw', '1'], ['MS', 'MT'], ['My', 'Mk'])
    """
    plain = [name.removeprefix("Hand ") for name in names]
    choices = [
        [name[:2] for name in plain],
        ["".join(word[0] for word in name.split())[:2] for name in plain],
        *([name[0] + name[at : at + 1] for name in plain] for at in range(2, max(map(len, plain)))),
    ]
    numbers = [str(at) for at in range(1, len(names) + 1)]
    return next((short for short in choices if len(set(short)) == len(names)), numbers)


def _width(table: pd.DataFrame) -> float:
    return 0.88 if len(table) <= _MOST_SPACED else 1


def _along_book(table: pd.DataFrame, traces: Sequence[Any], **layout: Any) -> go.Figure:
    ends = " to ".join(label(PurePosixPath(table["file"].iloc[at]).stem, 18) for at in (0, -1))
    chapters = {"title": f"In order: {ends}", "range": [0.5, len(table) + 0.5], "showgrid": False}
    return figure(
        *traces,
        barmode="overlay",
        xaxis=chapters | {"zeroline": False, "dtick": 1 if len(table) <= _MOST_LETTERED / 2 else None},
        legend={"itemclick": False, "itemdoubleclick": False},
        **layout,
    ).update_yaxes(fixedrange=True, showgrid=False, zeroline=False)


def _hinted(hints: Sequence[str]) -> dict[str, Any]:
    return {"hovertext": hints, "hoverinfo": "text", "showlegend": False}


def legend_traces(colours: Colours, letters: Sequence[str] = ()) -> list[go.Scatter]:
    """Entries of their own, since a trace's entry would take the look of its first bar."""
    keys = {name: f" ({label(short)})" for name, short in zip(colours, letters, strict=False)}
    return [
        go.Scatter(
            x=[None],
            y=[None],
            mode="markers",
            marker={"symbol": "square", "size": 12, "color": colour},
            name=label(name, 28) + ("" if name.startswith("Hand ") else keys.get(name, "")),
            showlegend=True,
        )
        for name, colour in (colours.items() if len(colours) <= _MOST_NAMED else ())
    ]
