"""Any chart as a figure for print: on white, at a given size, with axes and a caption, readable in grey."""

import re
import textwrap
from itertools import cycle
from typing import Any

import plotly.graph_objects as go

from attribution.charts.theme import PALETTE, ROOMY, label

PIXELS_PER_CM = 96 / 2.54
"""As SVG counts them."""

_AXIS = {
    "showline": True,
    "linecolor": "#000000",
    "ticks": "outside",
    "tickcolor": "#000000",
    "automargin": True,
}
_GRID = {"gridcolor": "#E6E6E6", "zerolinecolor": "#999999", "title": {"standoff": 8}}
_PATTERNS = ("", "/", ".", "\\", "x", "-", "|", "+")
_DASHES = ("solid", "dash", "dashdot", "longdash", "dot", "longdashdot")
# By lightness alone the blue and the green are the same grey.
_GREYS = dict(
    zip(map(bytes.fromhex, (c[1:] for c in PALETTE)), (30, 190, 110, 150, 215, 70, 170, 50), strict=True)
)
_ROOMY_WIDTH = 15  # Centimetres.
_FONT, _LETTER, _LINE = 12, 7, 16  # Pixels; a letter is that of the widest fallback font.
_COLOUR = re.compile(r"#([0-9A-Fa-f]{6})|rgba\((\d+),(\d+),(\d+),([\d.]+)\)")


def for_print(chart: go.Figure, width: float, height: float, caption: str, *, grey: bool) -> go.Figure:
    """A copy of the chart, `width` by `height` centimetres, with the caption below that."""
    spec = chart.to_plotly_json()
    spec["data"] = [trace for trace in spec["data"] if width >= _ROOMY_WIDTH or trace.get("opacity") != ROOMY]
    # Only bars with an entry in the legend: on the others, hatching already means doubt.
    bars = [trace for trace in spec["data"] if trace["type"] == "bar" and "name" in trace]
    for trace, pattern in zip(bars, cycle(_PATTERNS)):
        trace.setdefault("marker", {})["pattern"] = {"shape": pattern, "fillmode": "overlay", "size": 5}
    lines = [trace for trace in spec["data"] if "line" in trace and trace.get("hoverinfo") != "skip"]
    for trace, dash in zip(lines, cycle(_DASHES)):
        trace["line"].setdefault("dash", dash)
    spec["layout"]["template"] = {
        "layout": {"colorway": PALETTE, "xaxis": _AXIS | _GRID, "yaxis": _AXIS | _GRID}
    }
    pixels = round(width * PIXELS_PER_CM)
    rows = textwrap.wrap(caption, (pixels - 16) // _LETTER)
    room = _LINE * len(rows) + 8 * bool(rows)
    whole = round(height * PIXELS_PER_CM) + room
    printed = go.Figure(_greyed(spec) if grey else spec).update_layout(
        width=pixels,
        height=whole,
        paper_bgcolor="#FFFFFF",
        plot_bgcolor="#FFFFFF",
        font={"family": "Arial, Helvetica, sans-serif", "size": _FONT, "color": "#000000"},
        legend={"y": 1, "yanchor": "bottom", "bgcolor": "rgba(0,0,0,0)"},
        margin={"r": 16, "l": max(chart.layout.margin.l, 64)},
    )
    # The caption is the figure's title, set at its foot, below the room that the axis takes.
    foot = {"xref": "container", "yref": "container", "x": 8 / pixels, "xanchor": "left", "yanchor": "top"}
    title = foot | {"text": "<br>".join(map(label, rows)), "y": room / whole, "font": {"size": _FONT}}
    ticks = printed.layout.xaxis.ticktext or ()
    below = 64 + (_LETTER * max(map(len, ticks)) if sum(map(len, ticks)) * _LETTER > pixels / 2 else 0)
    return printed.update_layout(title=title, margin={"b": room + below})


def _greyed(value: Any, key: str = "") -> Any:
    """A figure's description with each colour as a grey: an author's own, or one of the same lightness."""
    if isinstance(value, dict):
        return {name: _greyed(each, name) for name, each in value.items()}
    if isinstance(value, list | tuple):
        return [_greyed(each, key) for each in value]
    if not (isinstance(value, str) and "color" in key and (found := _COLOUR.fullmatch(value))):
        return value
    red, green, blue = bytes.fromhex(found[1]) if found[1] else map(int, found.group(2, 3, 4))
    level = _GREYS.get(bytes([red, green, blue]), round(0.299 * red + 0.587 * green + 0.114 * blue))
    return f"rgba({level},{level},{level},{found[5] or 1})"
