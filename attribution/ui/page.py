"""What a result page works with: its texts, its settings, its tabs, and sharing."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import Any, TypeVar
from urllib.parse import urlencode

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from attribution.case.questions import PAGES, REPORT
from attribution.case.results import Results
from attribution.case.workspace import Workspace
from attribution.casework import finding
from attribution.examples import EXAMPLES, Example
from attribution.progress import listening
from attribution.reading import Corpus
from attribution.report.html import render
from attribution.report.sections import Section
from attribution.report.tables import file_stem
from attribution.ui.cover import cover, edit_cover
from attribution.ui.downloads import download, save_case
from attribution.ui.host import HOST
from attribution.ui.messages import working
from attribution.ui.navigation import script
from attribution.ui.sections import show
from attribution.ui.settings import kept, note_settings

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Page:
    """The texts for a page: the visitor's own, or those of the built-in `example`.

    A corpus may be empty unless the page's `Question` needs it. Every known text has an author. A corpus
    is the same object from run to run until the visitor changes it.
    """

    name: str
    example: str | None
    space: Workspace
    results: Results
    take_turn: Callable[[], None] = lambda: None

    @property
    def known(self) -> Corpus:
        return self.space.usable["known"]

    @property
    def questioned(self) -> Corpus:
        return self.space.texts["questioned"]

    @property
    def reference(self) -> Corpus:
        return self.space.texts["reference"]

    @property
    def book(self) -> Corpus:
        return self.space.texts["book"]

    def settings(self) -> DeltaGenerator:
        """A folded place for expert settings."""
        return st.expander("Settings", icon=":material/tune:", type="compact")

    def keep(self, setting: str) -> dict[str, Any]:
        """Keywords for a widget whose value lasts across pages and, for an example, stands in the address.

        With the visitor's own texts nothing enters the address, since a choice can be a name of theirs.
        """
        if self.example:
            return {"key": f"{self.name}.{setting}", "bind": "query-params", "persist_state": "session"}
        return kept(self.name, setting)

    def remember(self, work: Callable[..., T], *arguments: Hashable, **options: Hashable) -> T:
        """`work(*arguments, **options)`, done once while the page shows it; for an example, once for all."""
        return self.results.remember(work, *arguments, **options)

    def note(self, setting: str, value: object) -> None:
        """Keep a setting that no widget shows."""
        st.session_state[self.keep(setting)["key"]] = value

    def values(self) -> dict[str, dict[str, Any]]:
        """By page, the settings that were kept so far, those of closed tabs included."""
        if not self.example:
            note_settings()
            return self.space.settings
        pages: dict[str, dict[str, Any]] = {"attribute": {}}  # An example's verdicts are always at hand.
        for key, value in st.session_state.to_dict().items():
            page, _, setting = key.partition(".")
            if page in PAGES:
                pages.setdefault(page, {})[setting] = value
        return pages

    def show(self, sections: Callable[..., Sequence[Section]], *arguments: Hashable) -> None:
        """Work out `sections(*arguments)` once, with progress, and draw them."""
        with working():
            found = self.remember(sections, *arguments)
        show(found)

    def tabs(self, questions: Mapping[str, Callable[[], None]]) -> None:
        """A tab for each of the reader's next questions. Only the open one's function is called."""
        linked: Any = {"bind": "query-params"} if self.example else {}
        key = f"{self.name}.tab" if self.example else f"tab of {self.name}"
        tabs = st.tabs(list(questions), key=key, on_change="rerun", **linked)
        for tab, (title, draw) in zip(tabs, questions.items(), strict=True):
            if tab.open:
                # As a view of its own, a tab keeps its results while the visitor looks at another.
                with tab, self.results.showing((self.name, title), self.take_turn, beside=True):
                    draw()

    def share(self, *questions: str) -> None:
        """End the page with the report on its question, or on these; and with the link to an example.

        The report is built on a click, from the settings. A button that held results would keep their models.
        """
        pages, texts = deepcopy(self.values()), self.space.usable
        example = shared_example(self.example) if self.example else None
        head = cover(example)

        def make() -> bytes:
            with (
                HOST.turn(self.results, self.space.size),
                self.results.showing("download", beside=True),
                listening(lambda *_: HOST.watch()),
            ):
                names, brief = questions or [self.name], not questions
                reports = [finding(name, texts, pages, self.results, brief=brief).report for name in names]
                return render(*reports, cover=head).encode(errors="replace")

        st.header("Share this result", anchor=False)
        with st.container(horizontal=True):
            name = f"{file_stem(head.title or PAGES[self.name].title)}.html"
            download("Download the report", make, name, "text/html", type="primary", icon=REPORT.icon)
            edit_cover(example)
            if not example:
                save_case()
        if self.name != "report" and not example:
            st.page_link(script("report"), label="Or make one report on the whole case", icon=REPORT.icon)
        about = "The report is one file that opens offline and prints. It names the texts and may quote them."
        if self.example:
            st.caption(
                f"{about} This link holds the example and its settings. Your own texts never enter a link."
            )
            st.code(
                f"{st.context.url}?{urlencode(st.query_params.to_dict())}", language=None, wrap_lines=True
            )
        else:
            st.caption(
                f"{about} Your texts never enter a link, so this page's address will not show the result."
            )


@st.cache_resource(show_spinner=False)
def shared_example(name: str) -> Example:
    """The examples are public, so all visitors share their texts and results."""
    return EXAMPLES[name]()
