from types import SimpleNamespace

import pandas as pd

from attribution import Case
from attribution.casework import findings
from attribution.report.reliance import attribution_errors, verification_errors


def test_every_part_of_a_report_names_its_method_and_every_verdict_says_how_often_it_errs(writers):
    case = Case(
        known=writers.known(),
        questioned=writers.unsigned(["Author B"]),
        book=writers.unsigned("AABABBAB", 1000, "chapter"),
        settings={"verify": {}, "reliability": {"repeats": 1}},
    )
    reports = [each.report for each in findings(case.workspace)]
    assert [bool(report.errors) for report in reports] == [True, True, True, True, False]
    assert all(report.method and "default" not in report.method for report in reports)
    assert "from 15 known works" in reports[0].errors
    assert "0 of 5 excerpts by the candidate" in reports[1].errors


def test_the_rate_of_error_is_the_rest_of_the_record():
    class Record:
        accuracy, low, high, works, words = 0.8, 0.6, 0.9, 20, 500

    told = attribution_errors([SimpleNamespace(record=Record), SimpleNamespace(record=None)])
    assert "wrong one 20% of the time (95% interval: 10% to 40%)" in told
    assert "could not be measured" in attribution_errors([])


def test_ratios_that_support_the_wrong_side_are_counted():
    trials = pd.DataFrame(
        {
            "role": ["known"] * 2 + ["reference"] * 3,
            "log10_lr": 0.5,
            "misleads": [False, False, True, True, False],
        }
    )
    told = verification_errors(SimpleNamespace(trials=trials, usual=None))
    assert "someone else for 0 of 2 excerpts by the candidate" in told
    assert "the candidate for 2 of 3 excerpts by other people" in told
