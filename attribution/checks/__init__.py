"""Checks before a verdict. They work from the tokens that the methods count anyway."""

from attribution.checks.corpora import Checked, check, clean
from attribution.checks.languages import is_english
from attribution.checks.overlaps import works

__all__ = ["Checked", "check", "clean", "is_english", "works"]
