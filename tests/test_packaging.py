import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]


def test_requirements_pin_every_dependency_and_nothing_but_versions():
    """If this fails, run `make requirements`."""
    pins = [Requirement(line) for line in (ROOT / "requirements.txt").read_text().splitlines()]
    assert all([spec.operator for spec in pin.specifier] == ["=="] for pin in pins)
    for line in tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]:
        wanted = Requirement(line)
        versions = [
            spec.version
            for pin in pins
            if pin.name == canonicalize_name(wanted.name)
            for spec in pin.specifier
        ]
        assert versions, line
        assert all(version in wanted.specifier for version in versions), line


def test_the_app_is_private_by_default():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert config["server"]["address"] == "localhost"
    assert config["browser"]["gatherUsageStats"] is False
    assert config["client"]["showErrorDetails"] == "none"
