"""usage: python -m fitting CORPORA [PART ...]"""

import argparse
import json
from importlib import import_module
from pathlib import Path

from attribution.fitted import FOLDER, fitted
from fitting import PARTS


def main() -> None:
    parser = argparse.ArgumentParser(prog="make fit", description="Fit every learned number.")
    parser.add_argument("corpora", type=Path, help="laid out as docs/architecture.md says")
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; default: all")
    options = parser.parse_args()
    if not (options.corpora / "attribution").is_dir():
        parser.error(f"there are no corpora in {options.corpora}: give their folder as CORPORA=…")
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"there is no part called {min(unknown)}: choose among {', '.join(PARTS)}")
    for name in (name for name in PARTS if name in (options.parts or PARTS)):
        print(f"Fitting {name}", flush=True)
        part = import_module(f"fitting.{name}")
        fit, path = part.fit(options.corpora), FOLDER / f"{name}.json"
        record = {"values": fit.values, "fitted_on": fit.fitted_on}
        path.write_text(json.dumps(record), encoding="utf-8")
        fitted.cache_clear()  # The fingerprint may depend on the new values.
        record["features"] = part.fingerprint()
        path.write_text(json.dumps(record, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
