"""A case that any release saved opens whole. Never change a file in saved/; add one for each new version."""

import json
import zipfile
from pathlib import Path

import pytest

from attribution import Case
from attribution.casework import findings
from attribution.report.html import render

SAVED = Path(__file__).parent / "saved"


def contents(path):
    """The index, with each text in the place of its path."""
    with zipfile.ZipFile(path) as archive:
        return json.loads(
            archive.read("case.json"),
            object_hook=lambda entry: archive.read(entry["path"]) if "path" in entry else entry,
        )


def holds(new, old):
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.zip")), ids=lambda path: path.name)
def test_nothing_is_lost_when_it_is_opened_and_saved_again(path, tmp_path):
    Case.open(path).save(tmp_path / "again.zip")
    new, old = contents(tmp_path / "again.zip"), contents(path)
    assert [key for key in old.keys() - {"version", "software"} if not holds(new[key], old[key])] == []


def test_version_1_keeps_its_meaning():
    case = Case.open(SAVED / "version-1.case.zip")
    assert [len(texts) for texts in (case.known, case.questioned, case.reference, case.book)] == [8, 1, 2, 8]
    last = case.known.documents[-1]
    assert (last.author, last.work, dict(last.metadata)["year"]) == ("Автор Б", "Volume Б3", "1904")
    assert case.questioned.notes[0].names == ("old.doc",)

    attribute, verify, parts, style_map = found = findings(case.workspace)
    assert (attribute.report.settings["method"], attribute.table.closest[0]) == ("delta", "Автор Б")
    assert "Автор Б" in verify.report.summary
    assert (parts.report.settings["marks"], parts.report.settings["seed"]) == ("8 The end: Mary", 3)
    assert "Mary has 4" in parts.report.summary
    assert (style_map.report.settings["words"], len(style_map.table)) == (100, 16)
    report = render(*(each.report for each in found))
    assert all(fact in report for fact in ("Volume Б3", "year: 1904", "8 The end: Mary", last.sha256))
