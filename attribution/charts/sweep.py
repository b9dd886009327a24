"""The grid of texts against settings."""

from collections.abc import Mapping

import pandas as pd
import plotly.graph_objects as go

from attribution.charts.theme import NEUTRAL, Colours, author_symbols, category_axis, figure, label, tint

_ROW = 17  # Pixels.


def grid_chart(table: pd.DataFrame, labels: Mapping[str, str], colours: Colours) -> go.Figure:
    """A cell for each text and setting, in the colour of the closest candidate and with their shape."""
    (x, files), (y, settings) = pd.factorize(table.file), pd.factorize(table.setting)
    symbols, cells = author_symbols(colours), table.assign(x=x, y=y)
    winners = [name for name in colours if (table.closest == name).any()]
    shades = [tint(colours[name], 0.35) for name in winners] or [NEUTRAL]
    ground = go.Heatmap(
        x=x,
        y=y,
        z=table.closest.map({name: at + 0.5 for at, name in enumerate(winners)}).astype(float),
        zmin=0,
        zmax=len(shades),
        colorscale=[((at + end) / len(shades), shade) for at, shade in enumerate(shades) for end in (0, 1)],
        showscale=False,
        xgap=2,
        ygap=1,
        hoverinfo="skip",
    )
    marks = [
        go.Scatter(
            x=rows.x,
            y=rows.y,
            name=label(name, 28),
            mode="markers",
            marker={"color": colours[name], "symbol": symbols[name], "size": 9},
            hovertext=[f"{label(row.file)}<br>{row.setting}<br>{label(name)}" for row in rows.itertuples()],
            hoverinfo="text",
        )
        for name in winners
        for rows in [cells[cells.closest == name]]
    ]
    return figure(
        ground,
        *marks,
        height=170 + _ROW * len(settings),
        showlegend=True,
        dragmode=False,
        # Slanted labels that reach past the edge are dropped, so they are level or upright.
        xaxis=category_axis(
            [labels[file] for file in files],
            width=24,
            range=[-0.5, len(files) - 0.5],
            autotickangles=[0, -90],
        ),
        yaxis=category_axis(
            list(settings), width=60, range=[len(settings) - 0.5, -0.5], tickfont={"size": 11}
        ),
    )
