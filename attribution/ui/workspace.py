"""One visitor's texts. They live in that visitor's session, and nowhere else."""

from dataclasses import dataclass, field
from typing import Literal, get_args

import streamlit as st

from attribution.examples import EXAMPLES, Example
from attribution.reading import Corpus

Role = Literal["known", "questioned", "reference", "book"]
ROLES: tuple[Role, ...] = get_args(Role)


@dataclass(eq=False)
class Workspace:
    """A corpus keeps its identity until the visitor changes it, and with it all that was derived from it.

    Attributes:
        touring: The visitor has opened an example, so pages show theirs until the visitor loads a text.
    """

    texts: dict[Role, Corpus] = field(default_factory=lambda: {role: Corpus(()) for role in ROLES})
    examples: dict[str, Example] = field(default_factory=dict)
    touring: bool = False

    @property
    def is_empty(self) -> bool:
        return not any(self.texts.values())

    def example(self, name: str) -> Example:
        if name not in self.examples:
            self.examples[name] = EXAMPLES[name]()
        return self.examples[name]


def workspace() -> Workspace:
    """This visitor's workspace."""
    if "workspace" not in st.session_state:
        st.session_state.workspace = Workspace()
    space: Workspace = st.session_state.workspace
    return space
