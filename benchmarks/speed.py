"""Time whole processes side by side, with their peak memory. Needs Linux.

usage: python benchmarks/speed.py CORPORA --peers PYTHON [--rounds N] [--only WORD]

CORPORA holds attribution/c50 and attribution/novels_en. PYTHON is in an environment with bitig 0.3.1.
"""

import argparse
import compileall
import csv
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

COMMAND = Path(sys.executable).with_name("attribution")
PEERS = Path(__file__).with_name("peers.py")


def run(command: list[object]) -> tuple[float, float]:
    """Seconds, and the peak resident memory in GB."""
    started = time.perf_counter()
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {' '.join(map(str, command))}")
    return time.perf_counter() - started, usage.ru_maxrss * 1024 / 1e9


def accuracy(answers: Path, corpus: Path) -> str:
    if not answers.exists():
        return "-"
    said, truth = (
        {row["file"]: row[column] for row in csv.DictReader(path.read_text("utf-8-sig").splitlines())}
        for path, column in ((answers, "closest"), (corpus / "truth.csv", "author"))
    )
    answers.unlink()
    return f"{statistics.mean(said[file] == author for file, author in truth.items()):.3f}"


def tenth(corpus: Path, folder: Path) -> Path:
    """The first tenth of every text."""
    for path in [*corpus.glob("known/*/*.txt"), *corpus.glob("questioned/*.txt")]:
        copy, text = folder / path.relative_to(corpus), path.read_text(encoding="utf-8")
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_text(text[: len(text) // 10], encoding="utf-8")
    return folder


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--peers", required=True)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", default="", help="run the rows whose name holds this")
    options = parser.parse_args()
    # Installing compiles a package, as it did the peers; a checkout may not have been compiled yet.
    compileall.compile_dir(Path(__file__).parents[1] / "attribution", quiet=1)
    c50, novels = (options.corpora / "attribution" / name for name in ("c50", "novels_en"))
    with tempfile.TemporaryDirectory() as scratch:
        answers = Path(scratch) / "answers.csv"

        def ours(method: str, corpus: Path) -> list[object]:
            texts = [corpus / "known", corpus / "questioned"]
            return [COMMAND, "attribute", *texts, "--method", method, "--csv", answers]

        def peer(name: str, corpus: Path) -> list[object]:
            return [options.peers, PEERS, name, corpus / "known", corpus / "questioned", answers]

        rows = {
            "delta on c50, beside bitig": (c50, ours("delta", c50), peer("bitig", c50)),
            "delta on novels_en, beside bitig": (novels, ours("delta", novels), peer("bitig", novels)),
            "auto on c50, beside the recipe": (c50, ours("auto", c50), peer("recipe", c50)),
            "bigram on c50, beside Counter": (c50, ours("bigram", c50), peer("counter", c50)),
            "auto on novels_en, beside a tenth": (
                novels,
                ours("auto", novels),
                ours("auto", tenth(novels, Path(scratch) / "tenth")),
            ),
        }
        for method in ("auto", "delta", "bigram"):
            curve = [COMMAND, "evaluate", c50 / "known", "--method", method]
            rows[f"{method}'s learning curve on c50, beside one attribution"] = (
                c50,
                curve,
                ours(method, c50),
            )
        print("| Work | Seconds | Beside | Ratio | GB | Beside | Accuracy | Beside |\n" + "|---" * 8 + "|")
        for name, (corpus, *commands) in rows.items():
            if options.only in name:
                # The two take turns, so that a busy spell falls on both.
                rounds = [
                    [(*run(c), accuracy(answers, corpus)) for c in commands] for _ in range(options.rounds)
                ]
                sides = list(zip(*rounds, strict=True))
                seconds = [statistics.median(each[0] for each in side) for side in sides]
                kind = "faster" if seconds[0] < seconds[1] else "the time"
                ratio = f"{max(seconds) / min(seconds):.1f}× {kind}"
                memory = [f"{max(each[1] for each in side):.2f}" for side in sides]
                cells = [
                    name,
                    *(f"{each:.1f}" for each in seconds),
                    ratio,
                    *memory,
                    *(s[0][2] for s in sides),
                ]
                print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
