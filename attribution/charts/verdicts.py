"""Charts of a verdict: the ranking, the windows along a text, and the weight of evidence."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from attribution.charts.theme import ACCENT, NEUTRAL, Colours, bar_chart, category_axis, figure, label, tint
from attribution.methods.attribute.evidence import Evidence
from attribution.methods.attribute.rolling import Rolling
from attribution.methods.verify.wording import SCALE
from attribution.wording import percent, roughly

_MOST_BARS, _MOST_LINES, _MOST_BANDS = 8, 5, 40
_DASHES = ("solid", "dash", "dot", "dashdot", "longdash")


def chances_chart(candidates: pd.Series, someone_else: float | None, colours: Colours) -> go.Figure:
    """Bars that add up to 100%: the likeliest candidates, the rest, and someone else."""
    ranked = candidates.sort_values(ascending=False, kind="stable")
    shown = len(ranked) if len(ranked) <= _MOST_BARS else _MOST_BARS - 1
    bars = [(name, chance, colours[name]) for name, chance in ranked.iloc[:shown].items()]
    if shown < len(ranked):
        bars.append(
            (f"{len(ranked) - shown:,} other candidates", ranked.iloc[shown:].sum(), tint(NEUTRAL, 0.5))
        )
    if someone_else is not None:
        bars.append(("Someone else", someone_else, NEUTRAL))
    axis = {
        "title": "Chance of having written it",
        "range": [0, 1],
        "tickvals": [0, 0.25, 0.5, 0.75],
        "tickformat": ".0%",
    }
    return bar_chart(bars, percent, axis)


def scores_chart(scores: pd.Series, colours: Colours) -> go.Figure:
    """The best candidates' scores, from the top down. They are dots, since a score may be negative."""
    best = scores.head(_MOST_BARS)
    dots = go.Scatter(
        x=best.tolist(),
        y=list(range(len(best))),
        mode="markers+text",
        marker={"size": 16, "color": [colours[name] for name in best.index]},
        text=[f"{score:,.6g}" if abs(score) > 9 else f"{score:.3f}" for score in best],
        textposition="top center",
        cliponaxis=False,
        hoverinfo="skip",
    )
    yaxis = category_axis(list(best.index), range=[len(best) - 0.5, -0.8], showgrid=True)
    xaxis = {"title": "Score (higher is closer)", "zeroline": False}
    return figure(dots, height=110 + 40 * len(best), xaxis=xaxis, yaxis=yaxis)


def weights_chart(evidence: Evidence, colours: Colours) -> go.Figure:
    """Each habit's weight and that of the rest, each starting where the last ends, and then their sum."""
    habits = evidence.table.sort_values("weight", ascending=False, kind="stable")
    # A habit speaks for the author who has more of it by a high rate, and for the other by a low one.
    uses = np.where((habits.weight >= 0) == (habits["first"] > habits["second"]), "high", "low")
    names = [f"“{habit}”: {use}" for use, habit in zip(uses, habits.habit, strict=True)]
    names += ["All other habits", "Together"]
    weights = np.array([*habits.weight, evidence.rest, evidence.lead])
    starts = np.r_[0, np.cumsum(weights[:-2]), 0]
    bars = [
        go.Bar(
            x=weights[rows].tolist(),
            base=starts[rows].tolist(),
            y=rows.tolist(),
            orientation="h",
            name=f"Towards {label(author, 28)}",
            marker_color=colours[author],
            hovertext=[f"{weight:+.3g}" for weight in weights[rows]],
            hoverinfo="text",
        )
        for author, side in ((evidence.first, weights >= 0), (evidence.second, weights < 0))
        for rows in [np.flatnonzero(side)]
    ]
    return figure(
        *bars,
        height=120 + 22 * len(names),
        barmode="overlay",
        showlegend=True,
        xaxis={"title": f"Lead of {label(evidence.first, 20)}"},
        yaxis=category_axis(names, autorange="reversed"),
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


def scale_chart(cap: int, log10_lr: float) -> go.Figure:
    """One likelihood ratio on the verbal scale, which ends at the cap."""
    end = np.log10(cap)
    ratios = [ratio for ratio in SCALE.values() if ratio < cap / 1.5] + [cap]
    ticks = [side * np.log10(ratio) for side in (-1, 1) for ratio in ratios]
    bands = [
        {"x0": side * np.log10(ratio), "x1": side * end, "y0": -1, "y1": 1, "fillcolor": tint(colour, 0.2)}
        | {"type": "rect", "line_width": 0, "layer": "below"}
        for side, colour in ((-1, NEUTRAL), (1, ACCENT))
        for ratio in SCALE.values()
        if ratio < cap
    ]
    steps = [(step, ratio) for step, ratio in SCALE.items() if ratio < cap / 1.5]
    middles = [
        (side * np.log10(ratio * upper) / 2, step)
        for side in (-1, 1)
        for (step, ratio), upper in zip(steps, ratios[1:], strict=True)
    ]
    names = [
        {"x": x, "y": -0.6, "text": step, "showarrow": False} for x, step in [*middles, (0, "no<br>support")]
    ]
    sides = [
        {"x": x, "xanchor": anchor, "y": 1.25, "text": text, "showarrow": False}
        for x, anchor, text in ((-end, "left", "← Someone else"), (end, "right", "The candidate →"))
    ]
    marker = {"size": 20, "symbol": "diamond", "color": ACCENT}
    text = f"{roughly(10 ** abs(log10_lr))}×"
    return figure(
        go.Scatter(
            x=[log10_lr], y=[0.15], mode="markers+text", marker=marker, text=[text], textposition="top center"
        ),
        height=210,
        shapes=bands,
        annotations=sides + names,
        hovermode=False,
        xaxis={
            "range": [-1.1 * end, 1.1 * end],
            "showgrid": False,
            "zeroline": False,
            "tickvals": ticks,
            "ticktext": [f"{r}×" for r in ratios * 2],
        },
        yaxis={"visible": False, "range": [-1, 1.5]},
    )


def trials_chart(trials: pd.DataFrame, score: float) -> go.Figure:
    """The questioned text's score among those of excerpts whose authors are known."""
    rows = [
        ("Other people", trials[trials.role == "reference"], {"color": tint(NEUTRAL, 0.6), "size": 10}),
        (
            "This text",
            pd.DataFrame({"score": [score], "file": ""}),
            {"color": ACCENT, "size": 18, "symbol": "diamond"},
        ),
        ("The candidate", trials[trials.role == "known"], {"color": tint(ACCENT, 0.6), "size": 10}),
    ]
    rows = [row for row in rows if len(row[1])]
    dots = [
        go.Scatter(
            x=own.score.tolist(),
            y=[at] * len(own),
            mode="markers",
            marker=marker,
            hovertext=[*map(label, own.file)],
            hoverinfo="text",
        )
        for at, (_, own, marker) in enumerate(rows)
    ]
    axis = category_axis([name for name, _, _ in rows], range=[-0.5, len(rows) - 0.5])
    title = "Likeness to the candidate"
    return figure(*dots, height=130 + 40 * len(rows), showlegend=False, xaxis_title=title, yaxis=axis)
