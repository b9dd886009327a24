import logging
import sys

from attribution.ui.logs import discreet_record


def test_a_logged_fault_has_its_kind_and_place_but_not_its_message():
    name = "Author A"
    try:
        try:
            {}[name]
        except KeyError as error:
            raise RuntimeError(name) from error
    except RuntimeError:
        record = discreet_record("app", logging.ERROR, "", 0, "A page failed", (), sys.exc_info())
    line = logging.Formatter().format(record)
    assert all(fact in line for fact in ["A page failed", "RuntimeError", "KeyError", "test_logs.py"])
    assert name not in line
