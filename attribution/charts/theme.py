"""What all charts share: the authors' colours, the layout, and users' text that stays text.

Give every trace a colour from here and leave backgrounds and font colours unset: the page supplies those
for its light or dark theme, and the report for paper.
"""

import html
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import plotly.graph_objects as go
from natsort import natsorted

Authors = Iterable[str | None]
Colours = Mapping[str, str]

# Six of Okabe and Ito's colours (their black and yellow vanish on one theme each), then two of Paul Tol's.
PALETTE = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#999933", "#AA4499")
NEUTRAL = "#8A8F98"
"""For what belongs to no author: questioned texts, ties, chance lines."""
ACCENT = "#7A68C9"
"""For a series that is not an author."""
SEQUENTIAL = ((0.0, "rgba(122,104,201,0.05)"), (1.0, "rgba(122,104,201,1)"))
"""A heat map's scale. It fades into either background, so the theme's text colour is legible on it."""
CONFIG = {
    "displaylogo": False,
    "displayModeBar": True,
    # Listing the buttons keeps out any that would send the chart to an outside service.
    "modeBarButtons": [["toImage", "resetScale2d"]],
    "responsive": True,
}
"""Plotly's options in the page and in the report."""

ROOMY = 0.99
"""The opacity that marks a trace to be hidden on a phone. CSS can see it, and Streamlit drops a `uid`."""

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "triangle-down", "hexagon")
_MOST_TICKS = 60


def author_colours(authors: Authors) -> dict[str, str]:
    """A colour for each author, by natural order of name.

    Pass all the known authors, even to draw two, so that a colour means one author on every page.
    Colours repeat after eight authors: add `author_symbols` or labels there.

    >>> author_colours(["B", "A", None, "B"])
    {'A': '#0072B2', 'B': '#E69F00'}
    """
    return _in_turn(authors, PALETTE)


def colours_beside(names: Sequence[str], known: Authors = ()) -> dict[str, str]:
    """Colours in which a known author keeps the colour of the other pages, and the rest take free ones.

    >>> colours_beside(["B", "Hand 1"], ["A", "B"])
    {'B': '#E69F00', 'Hand 1': '#009E73'}
    """
    taken = author_colours(known)
    others = [name for name in names if name not in taken]
    taken |= {name: PALETTE[at % len(PALETTE)] for at, name in enumerate(others, len(taken))}
    return {name: taken[name] for name in names}


def author_symbols(authors: Authors) -> dict[str, str]:
    """A marker shape for each author. A colour and a shape together repeat only after 56 authors."""
    return _in_turn(authors, _SYMBOLS)


def tint(colour: str, opacity: float) -> str:
    """A see-through form of a colour, for bands and highlights.

    >>> tint("#0072B2", 0.25)
    'rgba(0,114,178,0.25)'
    """
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity:.2f})"


def label(text: object, width: int | None = None) -> str:
    """Users' text for a name, tick, annotation or hover text, cut in the middle to `width` characters.

    >>> label("<b>R&D</b> %{x}"), label("A very long name 12", 11)
    ('&lt;b&gt;R&amp;D&lt;/b&gt; &#37;{x}', 'A ver…me 12')
    """
    plain = str(text)
    if width and len(plain) > width:
        plain = f"{plain[: width // 2]}…{plain[len(plain) - (width - 1) // 2 :]}"
    return html.escape(plain, quote=False).replace("%{", "&#37;{").replace("$", "&#36;")


def category_axis(names: Sequence[object], *, width: int = 28, **options: Any) -> dict[str, Any]:
    """An axis that shows `names` at the positions 0, 1, 2…; give the traces those positions.

    Positions keep apart names that are alike once shortened, and stop Plotly from reading "1" or "2020-01"
    as a number or a date. A long list shows evenly spaced names, so put each name in the hover text too.
    """
    shown = range(0, len(names), max(1, -(-len(names) // _MOST_TICKS)))
    ticks = {"tickvals": list(shown), "ticktext": [label(names[at], width) for at in shown]}
    return {"type": "linear", "showgrid": False, "zeroline": False, "automargin": True, **ticks, **options}


def figure(*traces: Any, height: int = 360, **layout: Any) -> go.Figure:
    """A figure in the common layout; keywords go to Plotly's `update_layout`. Its section has the title."""
    common = {
        "template": {"layout": {"colorway": PALETTE}},
        "height": height,
        "margin": {"l": 8, "r": 8, "t": 36, "b": 8},
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        "hoverlabel": {"namelength": -1},
        "xaxis": {"automargin": True},
        "yaxis": {"automargin": True},
    }
    return go.Figure(list(traces), common).update_layout(**layout)


def bar_chart(
    bars: list[tuple[str, float, str]], text: Callable[[float], str], xaxis: Mapping[str, object]
) -> go.Figure:
    """A bar for each (name, value, colour), from the top down, with the `text` of its value."""
    names, values, colours = zip(*bars, strict=True)
    trace = go.Bar(
        x=values,
        y=list(range(len(bars))),
        orientation="h",
        marker_color=colours,
        text=[*map(text, values)],
        textposition="auto",
        hoverinfo="skip",
    )
    return figure(
        trace, height=110 + 34 * len(bars), xaxis=xaxis, yaxis=category_axis(names, autorange="reversed")
    )


def _in_turn(authors: Authors, choices: Sequence[str]) -> dict[str, str]:
    names = natsorted(sorted({author for author in authors if author is not None}))
    return {name: choices[at % len(choices)] for at, name in enumerate(names)}
