"""Charts of how well the methods do on known texts."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from attribution.charts.theme import (
    ACCENT,
    NEUTRAL,
    SEQUENTIAL,
    bar_chart,
    category_axis,
    figure,
    label,
    tint,
)
from attribution.evaluation.experiment import Evaluation
from attribution.evaluation.significance import Significance

# Apart from the authors' colours, which mean authors on every page; dashes tell the lines apart too.
_LINES = ((ACCENT, "solid"), ("#A0734F", "dash"), ("#5F9EA0", "dashdot"), ("#BC6C8C", "longdash"))
_SHARE = {"range": [0, 1.02], "tickformat": ".0%"}
_CHANCE = {"color": NEUTRAL, "dash": "dot"}
_MOST_LABELLED = 15


def distinct(curve: pd.DataFrame) -> pd.DataFrame:
    """With few works, several shares are the same split, which is drawn once."""
    return curve.drop_duplicates("training_texts").sort_values("training_texts")


def learning_chart(results: Sequence[Evaluation]) -> go.Figure:
    """Each method's learning curve, the first in its band, and the chance line."""
    traces = []
    for at, result in enumerate(results):
        table = distinct(result.table)
        band, line = _banded(
            table.training_texts, table, result.model.method.title, *_LINES[at % len(_LINES)]
        )
        traces += [line] if at else [band, line]
    table = distinct(results[0].table)
    traces.append(go.Scatter(x=table.training_texts, y=table.chance, name="Guessing", line=_CHANCE))
    total = len(results[0].texts)
    xaxis = {"title": f"Known texts learned from, out of {total:,}", "range": [0, total], "tickformat": ",d"}
    return figure(
        *traces,
        height=460,
        hovermode="x unified",
        legend={"y": -0.2, "yanchor": "top"},
        xaxis=xaxis,
        xaxis_dtick=1 if total <= _MOST_LABELLED else None,
        yaxis={"title": "Right", **_SHARE},
    )


def accuracy_chart(results: Sequence[Evaluation]) -> go.Figure:
    """Each method's accuracy and that of guessing, where the works allow only one size of training set."""
    means = {result.model.method.title: distinct(result.table).accuracy.iloc[0] for result in results}
    bars = [(name, mean, ACCENT) for name, mean in means.items()]
    bars.append(("Guessing", distinct(results[0].table).chance.iloc[0], NEUTRAL))
    return bar_chart(bars, "{:.0%}".format, {"title": "Right", **_SHARE})


def length_chart(table: pd.DataFrame) -> go.Figure:
    xaxis = {
        "title": "Words in the tested excerpt",
        "type": "log",
        "tickvals": table.words,
        "tickformat": ",",
    }
    traces = _banded(table.words, table, "Right", *_LINES[0])
    return figure(*traces, showlegend=False, xaxis=xaxis, yaxis={"title": "Right", **_SHARE})


def calibration_chart(table: pd.DataFrame) -> go.Figure:
    reach = {"array": table.high - table.right, "arrayminus": table.right - table.low}
    return figure(
        go.Scatter(x=[0, 1], y=[0, 1], name="Perfectly honest", mode="lines", line=_CHANCE),
        go.Scatter(
            x=table.said, y=table.right, name="Measured", mode="markers", marker_color=ACCENT, error_y=reach
        ),
        xaxis={"title": "Probability that the method gave", **_SHARE},
        yaxis={"title": "How often it was right", **_SHARE},
    )


def chance_chart(test: Significance) -> go.Figure:
    """The paper's Figure 2: what guessing would score, and what the method did."""
    counts = np.arange(test.trials + 1)
    chances = test.by_chance(counts)
    seen = chances > chances.max() / 1e4
    bars = go.Bar(x=counts[seen], y=chances[seen], marker_color=NEUTRAL, name="By guessing")
    margin = 0.5 + test.trials / 100
    xaxis = {"title": f"Right answers out of {test.trials:,}", "range": [-margin, test.trials + margin]}
    yaxis = {"title": "Chance", "tickformat": ".0%"}
    chart = figure(bars, height=300, showlegend=True, xaxis=xaxis, yaxis=yaxis)
    chart.update_xaxes(dtick=1 if test.trials <= _MOST_LABELLED else None)
    return _marked(chart, test.correct, f"Observed: {test.correct:,}", test.trials)


def chi_square_chart(test: Significance) -> go.Figure:
    bulk = test.degrees + 6 * np.sqrt(2 * test.degrees)
    end = max(bulk, 1.1 * test.chi_square)
    values = np.append(np.linspace(bulk / 200, bulk, 200), end)
    line = {"color": NEUTRAL}
    curve = go.Scatter(
        x=values, y=test.density(values), mode="lines", fill="tozeroy", line=line, name="By guessing"
    )
    xaxis = {"title": f"Chi-square, degrees of freedom: {test.degrees}", "range": [0, end]}
    chart = figure(curve, height=300, xaxis=xaxis, yaxis_title="Density")
    return _marked(chart, test.chi_square, f"Observed: {test.chi_square:,.1f}", end)


def confusion_chart(confusion: pd.DataFrame) -> go.Figure:
    counts = confusion.to_numpy()
    rows, columns = np.nonzero(counts)
    names = [
        f"{label(confusion.index[r])} → {label(confusion.columns[c])}"
        for r, c in zip(rows, columns, strict=True)
    ]
    # Only the cells that hold something are sent, which keeps 500 authors light.
    cells = go.Scatter(
        x=columns,
        y=rows,
        mode="markers+text" if len(counts) <= _MOST_LABELLED else "markers",
        text=counts[rows, columns].tolist(),
        customdata=names,
        hovertemplate="%{customdata}: %{text}<extra></extra>",
        marker={"symbol": "square", "size": np.clip(420 / len(counts), 3, 40), "colorscale": SEQUENTIAL}
        | {"color": counts[rows, columns] / counts.sum(axis=1)[rows], "cmin": -0.15, "cmax": 1.8},
    )
    return figure(
        cells,
        height=min(170 + 46 * len(counts), 700),
        xaxis=category_axis(
            confusion.columns, title="Closest candidate", showgrid=True, range=[-0.6, counts.shape[1] - 0.4]
        ),
        yaxis=category_axis(
            confusion.index, title="True author", showgrid=True, range=[len(counts) - 0.4, -0.6]
        ),
    )


def _banded(x: pd.Series, table: pd.DataFrame, name: str, colour: str, dash: str) -> list[go.Scatter]:
    outline = {"x": [*x, *x[::-1]], "y": [*table.high, *table.low[::-1]], "mode": "none", "fill": "toself"}
    return [
        go.Scatter(
            **outline, fillcolor=tint(colour, 0.13), hoverinfo="skip", showlegend=False, legendgroup=name
        ),
        go.Scatter(x=x, y=table.accuracy, name=name, legendgroup=name, line={"color": colour, "dash": dash}),
    ]


def _marked(chart: go.Figure, value: float, text: str, end: float) -> go.Figure:
    side = "top left" if value > end / 2 else "top right"
    return chart.add_vline(
        value, line={"color": ACCENT, "width": 3}, annotation_text=text, annotation_position=side
    )
