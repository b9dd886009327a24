import subprocess
import sys

import pandas as pd
import pytest

import attribution
from attribution.cli import main
from attribution.wording import p_value


@pytest.fixture(scope="module")
def folders(writers, tmp_path_factory):
    root = tmp_path_factory.mktemp("texts")
    corpora = {
        "known": writers.known(["Author A", "Автор Б", "=作者"]),
        "questioned": writers.unsigned(["Автор Б", "Author A"]),
        "reference": writers.known([f"Other {at}" for at in range(8)], texts=1),
        "book": writers.unsigned(["Author A"] * 4 + ["Author B"] * 4, words=1200, stem="chapter"),
    }
    for name, corpus in corpora.items():
        writers.save(corpus, root / name)
    return root


@pytest.mark.parametrize(
    ("command", "paths", "flags", "options"),
    [
        ("attribute", ["known", "questioned"], [], {}),
        ("attribute", ["known", "questioned"], ["--method", "bigram"], {"method": "bigram"}),
        ("verify", ["known/Author A", "questioned", "reference"], ["--as-typed"], {"as_typed": True}),
        ("cluster", ["book"], ["--anchor", "chapter1.txt=A"], {"anchors": {"chapter1.txt": "A"}}),
        ("cluster", ["book"], ["--method", "vote", "--authors", "2"], {"method": "vote", "authors": 2}),
        ("segment", ["book"], ["--mark", "chapter1.txt=A"], {"marks": {"chapter1.txt": "A"}}),
        ("evaluate", ["known"], ["--repeats", "3", "--seed", "4"], {"repeats": 3, "seed": 4}),
    ],
)
def test_a_command_gives_the_apis_result(folders, tmp_path, capsys, command, paths, flags, options):
    paths = [str(folders / path) for path in paths]
    sheet, report = tmp_path / "table.csv", tmp_path / "report.html"
    assert main([command, *paths, *flags, "--csv", str(sheet), "--report", str(report)]) == 0
    result = getattr(attribution, command)(*paths, **options)
    assert capsys.readouterr().out.startswith(result.summary)
    saved = pd.read_csv(sheet).replace("'=作者", "=作者")
    expected = result.table.dropna(axis="columns", how="all")
    pd.testing.assert_frame_equal(saved[expected.columns], expected, check_dtype=False)
    assert "SHA-256" in report.read_text(encoding="utf-8")


def test_the_workbench_saves_whole_tables(folders, tmp_path):
    known, sheet = str(folders / "known"), tmp_path / "table.csv"
    flags = ["--ngram", "2", "--words", "40", "--exclude", "the,of", "--no-pronouns", "--csv", str(sheet)]
    settings = {"ngram": 2, "words": 40, "exclude": ["the", "of"], "pronouns": False}
    for command, expected in (
        (["frequencies", known], attribution.frequencies(known, **settings).table),
        (["map", known, "--table", "distances"], attribution.style_map(known, **settings).distances),
    ):
        assert main([*command, *flags]) == 0
        assert pd.read_csv(sheet, index_col=0).to_numpy() == pytest.approx(expected.to_numpy())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["attribute", "known", "missing"], "missing"),
        (["attribute", "known/Author A", "questioned"], "author"),
        (["attribute", "known", "questioned", "--csv", "nowhere/table.csv"], "no folder nowhere"),
        (["cluster", "book", "--authors", "20"], "20"),
        (["cluster", "book", "--anchor", "chapter1.txt=A", "--anchor", "chapter1.txt=B"], "two authors"),
        (["evaluate", "known", "--split", "2"], "split"),
    ],
)
def test_bad_input_gets_a_message(folders, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(folders)
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert (printed.out, cause in printed.err) == ("", True)


def test_a_name_cannot_steer_the_terminal(writers, folders, tmp_path, capsys):
    (tmp_path / "a\x1b[2Jb.txt").write_text(writers.text("Author A", 99))
    assert main(["attribute", str(folders / "known"), str(tmp_path)]) == 0
    assert "\x1b" not in "".join(capsys.readouterr())


def test_help_loads_no_heavy_library():
    check = "import sys, attribution.cli; attribution.cli._parser(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0


def test_evaluate_prints_the_exact_p_value(folders, capsys):
    assert main(["evaluate", str(folders / "known"), "--repeats", "1"]) == 0
    test = attribution.evaluate(folders / "known", repeats=1).significance
    assert f"Exact test: {p_value(test.p_value)}." in capsys.readouterr().out


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--csv", "text.txt"], "among the inputs"),
        (["--report", "known/../known/A/1.txt"], "among the inputs"),
        (["--csv", "link.csv"], "among the inputs"),
        (["--csv", "out", "--report", "./out"], "two names"),
        (["--csv", "known"], "Cannot save known"),
        (["--csv", "loop.csv"], "Cannot save loop.csv"),
        (["--report", "long" * 100], "Cannot save long"),
    ],
)
def test_a_wrong_output_is_refused_before_any_work(writers, tmp_path, monkeypatch, capsys, flags, cause):
    monkeypatch.chdir(tmp_path)
    writers.save(writers.known("AB", 1), tmp_path / "known")
    (tmp_path / "text.txt").write_text("Some words.")
    (tmp_path / "link.csv").hardlink_to("text.txt")
    (tmp_path / "loop.csv").symlink_to("loop.csv")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    monkeypatch.setattr("attribution.cli.commands._run_one", None)
    assert main(["attribute", "known", "text.txt", *flags]) == 2
    assert cause in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_an_earlier_output_is_replaced(folders, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "~table.csv").write_text("old")
    assert main(["cluster", str(folders / "book"), "--csv", "~table.csv"]) == 0
    assert [len(pd.read_csv(path)) for path in tmp_path.iterdir()] == [8]


def test_ctrl_c_while_the_libraries_load_gives_no_traceback():
    script = """
import signal, sys
from attribution.cli import main
sys.addaudithook(lambda event, about: event == "import" and about[0] == "numpy" and signal.raise_signal(2))
sys.exit(main(["evaluate", "known"]))
"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (130, b"")
