import json
from importlib import import_module

import pytest

from attribution.fitted import FOLDER
from fitting import PARTS


def test_every_fitted_file_has_a_part_that_writes_it():
    assert sorted(path.stem for path in FOLDER.glob("*.json")) == sorted(PARTS)


@pytest.mark.parametrize("part", PARTS)
def test_the_fit_was_made_with_todays_features(part):
    """If this fails, run `make fit CORPORA=…`."""
    record = json.loads((FOLDER / f"{part}.json").read_text(encoding="utf-8"))
    assert record["fitted_on"]
    assert import_module(f"fitting.{part}").fingerprint() == pytest.approx(record["features"], rel=1e-3)
