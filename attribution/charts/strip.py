"""A whole text as one strip, with a colour for each hand."""

import re

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from attribution.charts.chapters import legend_traces
from attribution.charts.theme import NEUTRAL, Colours, figure, label

_LEAST_GAP = 1 / 24  # Between two labels, as a share of the strip.
_MOST_OUTLINED = 150
_SERIAL = re.compile(r"^\d+ (?=\S)|\.[a-z]{2,4}$")


def text_strip(pieces: pd.DataFrame, parts: pd.DataFrame, colours: Colours) -> go.Figure:
    """A bar for each piece along the words, over the names of the parts.

    Args:
        pieces: `from_word`, `to_word`, `hand`, `doubtful` and a `hint`. A click gives the piece's index.
        parts: `part` and `from_word`.
    """
    total = int(pieces["to_word"].iloc[-1])
    marker = {
        "color": [colours.get(hand, NEUTRAL) for hand in pieces["hand"]],
        "pattern": {
            "shape": np.where(pieces["doubtful"], "/", ""),
            "solidity": 0.15,
            "fillmode": "overlay",
            "fgcolor": "white",
        },
        "line": {"width": int(len(pieces) <= _MOST_OUTLINED), "color": "rgba(255,255,255,0.7)"},
    }
    bars = go.Bar(
        orientation="h",
        base=(pieces["from_word"] - 1).tolist(),
        x=(pieces["to_word"] - pieces["from_word"] + 1).tolist(),
        y=[0] * len(pieces),
        width=1,
        marker=marker,
        unselected={"marker": {"opacity": 1}},
        customdata=pieces.index.tolist(),
        hovertext=[label(hint) for hint in pieces["hint"]],
        hoverinfo="text",
        showlegend=False,
    )
    axis = {
        "range": [0, total],
        "showgrid": False,
        "zeroline": False,
        "fixedrange": True,
        "ticks": "outside",
        "ticklabeloverflow": "allow",
    }
    shown = _spaced(parts["from_word"].tolist(), total * _LEAST_GAP)
    if shown:
        names = [label(plain_title(parts["part"].iloc[at]), 20) for at in shown]
        axis |= {
            "tickvals": (parts["from_word"].iloc[shown] - 1).tolist(),
            "ticktext": names,
            "tickangle": 50,
        }
    return figure(
        bars,
        *legend_traces(colours),
        height=230 if shown else 170,
        barmode="overlay",
        legend={"itemclick": False, "itemdoubleclick": False},
        xaxis=axis if shown else axis | {"title": "Words into the text"},
        yaxis={"visible": False, "range": [-0.5, 0.5], "fixedrange": True},
    )


def plain_title(name: str) -> str:
    """A part's name without its folder, serial number or suffix.

    >>> plain_title("7 Act 2, scene 3"), plain_title("book/12.txt"), plain_title("3 1.10")
    ('Act 2, scene 3', '12', '1.10')
    """
    return _SERIAL.sub("", name.rpartition("/")[2])


def _spaced(places: list[int], gap: float) -> list[int]:
    """Which of these places have room for a label.

    >>> _spaced([0, 1, 5, 7, 11], 4)
    [0, 2, 4]
    """
    shown: list[int] = []
    for at, place in enumerate(places):
        if not shown or place - places[shown[-1]] >= gap:
            shown.append(at)
    return shown
