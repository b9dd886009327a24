"""Charts of a verdict: the ranking, the windows along a text, and the weight of evidence."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from attribution.charts.theme import ACCENT, NEUTRAL, Colours, category_axis, figure, label, tint
from attribution.methods.attribute.rolling import Rolling
from attribution.methods.verify.verification import SCALE, Verification
from attribution.wording import percent, roughly

_MOST_BARS, _MOST_LINES, _MOST_BANDS = 8, 5, 40
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")


def ranking_chart(values: pd.Series, colours: Colours, *, probabilities: bool) -> go.Figure:
    """The best candidates' probabilities or scores, from the top down."""
    top = values.head(_MOST_BARS)
    shown = [
        percent(value) if probabilities else f"{value:,.6g}" if abs(value) > 9 else f"{value:.3f}"
        for value in top
    ]
    bars = go.Bar(
        x=top.tolist(),
        y=list(range(len(top))),
        orientation="h",
        marker_color=[colours[author] for author in top.index],
        text=shown,
        textposition="auto",
        hoverinfo="skip",
    )
    scale = {"range": [0, 1], "tickvals": [0, 0.25, 0.5, 0.75], "tickformat": ".0%"} if probabilities else {}
    return figure(
        bars,
        height=110 + 34 * len(top),
        xaxis={"title": "Probability among these candidates" if probabilities else "Score", **scale},
        yaxis=category_axis(top.index, autorange="reversed"),
    )


def rolling_chart(rolling: Rolling, colours: Colours) -> go.Figure:
    """Each leading candidate's score along the text, over bands for the stretches."""
    ranked = [*rolling.table.closest, *rolling.scores.max().sort_values(ascending=False).index]
    authors = list(dict.fromkeys(ranked))[:_MOST_LINES]
    lines = [
        go.Scatter(
            x=rolling.scores.index.tolist(),
            y=rolling.scores[author].round(4).tolist(),
            name=label(author, 28),
            mode="lines",
            line={"color": colours[author], "dash": dash},
        )
        for author, dash in zip(authors, _DASHES, strict=False)
    ]
    bands = [
        {
            "x0": row.from_word,
            "x1": row.to_word,
            "y0": 0,
            "y1": 1,
            "fillcolor": tint(colours[row.closest], 0.15),
        }
        | {"type": "rect", "yref": "paper", "line_width": 0, "layer": "below"}
        for row in rolling.table.head(_MOST_BANDS).itertuples()
        if len(rolling.table) > 1
    ]
    axes = {"xaxis_title": "Words into the text", "yaxis_title": "Score (higher is closer)"}
    return figure(*lines, height=320, shapes=bands, hovermode="x unified", **axes)


def scale_chart(result: Verification, log10_lr: float) -> go.Figure:
    """One likelihood ratio on the verbal scale, which ends at the cap."""
    end = np.log10(result.cap)
    ratios = [ratio for ratio in SCALE.values() if ratio < result.cap / 1.5] + [result.cap]
    ticks = [side * np.log10(ratio) for side in (-1, 1) for ratio in ratios]
    bands = [
        {"x0": side * np.log10(ratio), "x1": side * end, "y0": -1, "y1": 1, "fillcolor": tint(colour, 0.2)}
        | {"type": "rect", "line_width": 0, "layer": "below"}
        for side, colour in ((-1, NEUTRAL), (1, ACCENT))
        for ratio in SCALE.values()
        if ratio < result.cap
    ]
    sides = [
        {"x": x, "y": -0.7, "text": text, "xref": "paper", "showarrow": False}
        for x, text in ((0.04, "← someone else"), (0.96, "the candidate →"))
    ]
    marker = {"size": 20, "symbol": "diamond", "color": ACCENT}
    text = f"{roughly(10 ** abs(log10_lr))}×"
    return figure(
        go.Scatter(
            x=[log10_lr], y=[0], mode="markers+text", marker=marker, text=[text], textposition="top center"
        ),
        height=190,
        shapes=bands,
        annotations=sides,
        hovermode=False,
        xaxis={
            "range": [-1.1 * end, 1.1 * end],
            "tickvals": ticks,
            "ticktext": [f"{r}×" for r in ratios * 2],
        },
        yaxis={"visible": False, "range": [-1, 1]},
    )


def yardstick_chart(result: Verification, score: float) -> go.Figure:
    """The questioned text's score among those of works whose authors are known."""
    known = result.yardstick.groupby("role").score.agg(list)
    rows = {"Other people": known["reference"], "This text": [score], "The candidate": known.get("known", [])}
    rows = {name: scores for name, scores in rows.items() if scores}
    markers = {
        "Other people": {"color": tint(NEUTRAL, 0.6), "size": 10},
        "This text": {"color": ACCENT, "size": 18, "symbol": "diamond"},
        "The candidate": {"color": tint(ACCENT, 0.6), "size": 10},
    }
    dots = [
        go.Scatter(x=scores, y=[at] * len(scores), mode="markers", marker=markers[name], hoverinfo="x")
        for at, (name, scores) in enumerate(rows.items())
    ]
    axis = category_axis(list(rows), range=[-0.5, len(rows) - 0.5])
    return figure(*dots, height=250, showlegend=False, xaxis_title="Likeness to the candidate", yaxis=axis)
