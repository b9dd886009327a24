"""Who wrote each chapter?"""

from itertools import count

import streamlit as st

from attribution import ui
from attribution.errors import InputError
from attribution.methods.hands import Grouping, cluster, second_opinion
from attribution.methods.hands.book import MOST_AUTHORS
from attribution.report.chapters import chapter_section, report, sections, vote_sections

METHODS = {"auto": "Consensus (recommended)", "vote": "The plain vote alone"}

page = ui.open_page("chapters")
book, files = page.book, [chapter.name for chapter in page.book]
known = frozenset(document.author for document in page.known)
top = st.container()

authors = st.selectbox(
    "Number of authors, if you know it",
    range(1, min(len(files), MOST_AUTHORS) + 1),
    index=None,
    placeholder="Estimate it for me",
    width=320,
    **page.keep("authors"),
)
claims: list[tuple[str, str]] = []
with st.expander("I know who wrote some chapters", icon=":material/push_pin:", type="compact"):
    st.caption("Chapters with a known author name their hand, and guide the grouping.")
    for row in count(1):  # A new row appears when the last is filled.
        left, right = st.columns([1, 2])
        name = left.text_input(f"Author {row}", placeholder="Name", **page.keep(f"name{row}")).strip()
        theirs = right.multiselect(f"Chapters by author {row}", files, **page.keep(f"by{row}"))
        if not (name or theirs):
            break
        claims += [(file, name or f"Author {row}") for file in theirs]
with page.settings():
    method = st.selectbox("Method", METHODS, format_func=METHODS.__getitem__, **page.keep("method"))
    seed = st.number_input("Seed", 0, 9999, help="A firm result stays the same.", **page.keep("seed"))

with top:
    with ui.working():
        anchors = dict(claims)
        if twice := [file for file, name in claims if anchors[file] != name]:
            raise InputError(f"“{twice[0]}” is given two authors below. Keep one.")
        result = cluster(book, authors=authors, method=method, anchors=anchors, seed=seed)
    ui.answer(result.summary, result.notes)

ui.show(sections(result, known))
vote = None
if isinstance(result, Grouping):
    judged = result.sections.dropna(subset="probability")["file"].unique()
    if len(judged):
        file = st.selectbox(
            "Read a chapter with its hands highlighted",
            judged,
            index=None,
            placeholder="Choose a chapter",
            width=320,
            **page.keep("read"),
        )
        if file:
            ui.show([chapter_section(book, result, file, known)])
    with ui.working():
        vote = second_opinion(book, result, seed=seed)
    ui.show(vote_sections(result, vote, known))

given = "; ".join(f"{file}: {name}" for file, name in anchors.items()) or "none"
page.share(
    lambda: report(
        book, result, known, vote, seed=seed, method=method, authors=authors or "not given", anchors=given
    )
)
