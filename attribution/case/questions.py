"""The questions that can be put to a case, and what each needs."""

from collections.abc import Callable
from dataclasses import dataclass

from attribution.case.workspace import Workspace


@dataclass(frozen=True)
class Question:
    """A result page.

    Attributes:
        is_ready: Whether a workspace holds the texts for it.
        advice: What to load, for a visitor who has not.
        example: The name of its built-in example.
    """

    title: str
    icon: str
    purpose: str
    is_ready: Callable[[Workspace], bool]
    advice: str
    example: str


QUESTIONS = {
    "attribute": Question(
        "Who wrote this?",
        ":material/person_search:",
        "Weigh a questioned text against known authors: who, how sure, and why.",
        lambda space: len(space.authors) > 1 and bool(space.texts["questioned"]),
        "This needs texts by two or more known authors, and a questioned text.",
        "presidents",
    ),
    "verify": Question(
        "Same author?",
        ":material/balance:",
        "Weigh the evidence that one person wrote a questioned text.",
        lambda space: bool(space.authors and space.texts["questioned"]),
        "This needs texts by one known author, and a questioned text.",
        "madison",
    ),
    "chapters": Question(
        "Who wrote which part?",
        ":material/menu_book:",
        "Find how many hands wrote a book, a play or a report, and where each begins.",
        lambda space: bool(space.texts["book"] or space.texts["questioned"]),
        "This needs a book or a play, as one file or as a file for each chapter, or a questioned text.",
        "book",
    ),
    "reliability": Question(
        "How reliable is it?",
        ":material/fact_check:",
        "Test the methods on texts whose authors are known.",
        lambda space: len(space.authors) > 1,
        "This needs several texts by each of two or more known authors.",
        "presidents",
    ),
    "style_map": Question(
        "Style map",
        ":material/scatter_plot:",
        "See which texts are alike in style, and which words set authors apart.",
        lambda space: sum(map(len, space.texts.values())) > 2,
        "This needs a few texts of any kind: known, questioned, or the chapters of a book.",
        "presidents",
    ),
}
"""By the name of the page's script, which is also its address."""

REPORT = Question(
    "Report",
    ":material/description:",
    "Make one report on the whole case, for a committee or a journal.",
    lambda space: any(question.is_ready(space) for question in QUESTIONS.values()),
    "This needs texts that answer at least one of the other pages' questions.",
    "presidents",
)
PAGES = {**QUESTIONS, "report": REPORT}
