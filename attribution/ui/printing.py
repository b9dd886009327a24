"""The dialog that saves a chart as a figure for print."""

import struct
import zlib

import plotly.graph_objects as go
import streamlit as st

from attribution.charts.printing import PIXELS_PER_CM, for_print
from attribution.report.tables import file_stem
from attribution.ui.assets import asset

_BUTTONS = '<button data-format="svg">Save as SVG</button><button data-format="png">Save as PNG</button>'
_TALLEST = 300.0  # Centimetres: a tree of 500 leaves.
_MOST_PIXELS = 16_000  # Along one side; browsers draw no larger.


@st.dialog("Figure for print", width="large")
def print_figure(chart: go.Figure, title: str, caption: str) -> None:
    natural = min(max(round(chart.layout.height / PIXELS_PER_CM * 2) / 2, 4.0), _TALLEST)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        width = st.number_input("Width (cm)", 6.0, 40.0, 17.0, 0.5, "%.1f", width=150)
        height = st.number_input("Height (cm)", 4.0, _TALLEST, natural, 0.5, "%.1f", width=150)
        dots = st.selectbox("Dots per inch, for PNG", (300, 600, 150), width=180)
        grey = st.checkbox("In grey")
    caption = st.text_area("Caption", caption, height=68, max_chars=1000)
    printed = for_print(chart, width, height, caption, grey=grey)
    size = {"width": printed.layout.width, "height": printed.layout.height}
    scale = min(dots / 96, _MOST_PIXELS / max(size.values()))
    if scale < dots / 96:
        st.caption(
            f"At this size a PNG has only {96 * scale:.0f} dots per inch. An SVG is sharp at any size."
        )
    saver = st.components.v2.component("saver", html=_BUTTONS, css=asset("saver.css"), js=asset("saver.js"))
    saver(data=size | {"filename": file_stem(title), "scale": scale, "resolution": _resolution(scale)})
    frame = st.container(key="wide preview")
    frame.plotly_chart(printed, theme=None, config={"staticPlot": True}, key="printed", alt=title, **size)


def _resolution(scale: float) -> list[int]:
    """The bytes of a PNG's pHYs chunk, by which a word processor knows the picture's size on paper."""
    per_metre = round(100 * PIXELS_PER_CM * scale)
    chunk = b"pHYs" + struct.pack(">IIB", per_metre, per_metre, 1)
    return list(struct.pack(">I13sI", 9, chunk, zlib.crc32(chunk)))
