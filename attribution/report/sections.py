"""A result laid out for reading, once, for both the page and the report."""

from __future__ import annotations

import datetime
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from attribution.charts.theme import tint

if TYPE_CHECKING:
    import pandas as pd
    import plotly.graph_objects as go

    from attribution.reading import Corpus

MOST_DETAILED = 12
"""Questioned texts whose evidence a report on all of them holds."""


@dataclass(frozen=True, eq=False)
class Section:
    """One point, shown in this order: title, text, figure, HTML, table.

    Attributes:
        title: Plain text.
        text: Plain text, never read as Markdown or HTML; a blank line starts a paragraph.
        figure: Built with `charts.theme`. It downloads as an image.
        table: Columns are shown under their own names, and an index only if it is named or holds text.
            Numbers are rounded for show, so give as text any that must not round to 1. It downloads as CSV.
        html: From the functions below, or from `Markup("<b>{}</b>").format(text)`, which escapes `text`.
        folded: The page shows only the title until it is opened. Paper leaves out its HTML, and a long table.
        wide: The figure needs a laptop's width, so on a phone it scrolls sideways.
        caption: For the figure in print, where the title and the text would not do.
    """

    title: str
    text: str = ""
    figure: go.Figure | None = None
    table: pd.DataFrame | None = None
    html: Markup | None = None
    folded: bool = False
    wide: bool = False
    caption: str = ""


@dataclass(frozen=True, eq=False)
class Report:
    """All that someone else needs to judge a result. Every string is plain text.

    Attributes:
        title: The question.
        summary: The answer in one sentence.
        texts: The texts used, by role, such as `{"Known": known}`; the report lists their hashes.
        methods: A paragraph that could stand in a paper.
        method: The name to cite it by.
        errors: How often the method errs on such texts, as far as that is known.
        limits: What else could explain the answer, beyond the limits of all stylometry.
    """

    title: str
    summary: str
    sections: Sequence[Section]
    texts: Mapping[str, Corpus]
    methods: str
    references: Sequence[str] = ()
    settings: Mapping[str, object] = field(default_factory=dict)
    notes: Sequence[str] = ()
    method: str = ""
    errors: str = ""
    limits: Sequence[str] = ()


@dataclass(frozen=True)
class Cover:
    """What stands at the head of a report, in plain text.

    Attributes:
        title: The user's, as are the `notes`.
        example: For a built-in example, paragraphs on what it is and on its true answer.
    """

    title: str = ""
    notes: str = ""
    date: datetime.date = field(default_factory=datetime.date.today)
    example: Sequence[str] = ()

    @classmethod
    def of(cls, settings: Mapping[str, object], **rest: Any) -> Cover:
        """From a case's settings for its report."""
        return cls(str(settings.get("title") or ""), str(settings.get("notes") or ""), **rest)


def mark(text: str, colour: str, strength: float = 1.0, hint: str = "") -> Markup:
    """Text on a tint of `colour`, deeper as `strength` goes from 0 to 1, with `hint` shown on hover."""
    template = Markup('<mark style="background:{};color:inherit;border-radius:2px" title="{}">{}</mark>')
    return template.format(tint(colour, 0.5 * min(max(strength, 0), 1)), hint, text)


def passage(parts: Iterable[str]) -> Markup:
    """Running text from plain strings and `mark`s, with its line breaks. A long one scrolls in a box."""
    template = Markup(
        '<div class="passage" dir="auto" tabindex="0" style="white-space:pre-wrap;overflow-wrap:anywhere;'
        "max-height:26rem;overflow-y:auto;line-height:1.7;padding:.75rem 1rem;margin-bottom:.5rem;"
        'border:1px solid #8884;border-radius:.5rem">{}</div>'
    )
    return template.format(Markup().join(parts))


def legend(colours: Mapping[str, str]) -> Markup:
    """A line that says which highlight stands for whom."""
    marks = (mark(f"\xa0{name}\xa0", colour) for name, colour in colours.items())
    return Markup("<p>{}</p>").format(Markup(" &ensp;").join(marks))


def paragraphs(text: str) -> Markup:
    """Plain text as HTML paragraphs.

    >>> paragraphs("a < b\\n\\nc")
    Markup('<p>a &lt; b</p><p>c</p>')
    """
    return Markup().join(Markup("<p>{}</p>").format(part) for part in text.split("\n\n") if part)
