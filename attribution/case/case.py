"""A case in a program's hands."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from attribution.case.file import case_in, pack, unpack
from attribution.case.workspace import ROLES, Workspace
from attribution.errors import InputError
from attribution.reading import Corpus, Source, read
from attribution.reading.limits import limits
from attribution.saving import expanded, save


class Case:
    """Texts in their roles, with the settings of the pages: all that “Save this case” saves.

    Each role comes back as a corpus, which is empty if it was not given. A book in one file is split.

    Args:
        settings: For each page, the values of its settings, such as `{"attribute": {"method": "delta"}}`.
    """

    def __init__(
        self,
        *,
        known: Source | None = None,
        questioned: Source | None = None,
        reference: Source | None = None,
        book: Source | None = None,
        settings: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        self.workspace = Workspace()
        for role, source in zip(ROLES, (known, questioned, reference, book), strict=True):
            if source:
                self.workspace.add(role, read(source))
        if isinstance(known, str | Path) and expanded(known).is_dir() and not self.workspace.authors:
            author = expanded(known).resolve().name  # As when one author's folder is dropped.
            self.workspace.name_authors("known", {document.name: author for document in self.known})
        self.settings.update({page: dict(values) for page, values in (settings or {}).items()})

    @classmethod
    def open(cls, path: str | Path) -> "Case":
        """The case in a file that this or any earlier release saved."""
        try:
            limits().check(size=expanded(path).stat().st_size)
            parts = case_in({"case": expanded(path).read_bytes()})
        except OSError as error:
            raise InputError(f"Cannot open {path}: {error.strerror}.") from error
        if parts is None:
            raise InputError(f"{path} is not a saved case, or is damaged. Make one with “Save this case”.")
        case = cls()
        unpack(parts, case.workspace)
        return case

    def save(self, path: str | Path) -> None:
        save(Path(path), pack(self.workspace))

    @property
    def known(self) -> Corpus:
        return self.workspace.texts["known"]

    @property
    def questioned(self) -> Corpus:
        return self.workspace.texts["questioned"]

    @property
    def reference(self) -> Corpus:
        return self.workspace.texts["reference"]

    @property
    def book(self) -> Corpus:
        return self.workspace.texts["book"]

    @property
    def settings(self) -> dict[str, dict[str, Any]]:
        return self.workspace.settings
