"""Whether a command may write its files, settled before any work is done."""

import os
from collections.abc import Sequence
from pathlib import Path

from attribution.errors import InputError
from attribution.saving import expanded


def check_outputs(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Refuse an output that cannot be written, or that would take the place of an input or another output."""
    paths = [expanded(path) for path in outputs]
    if len({os.path.realpath(path) for path in paths}) < len(paths):
        raise InputError(f"The table and the report cannot both be saved as {paths[0]}. Give them two names.")
    for path in paths:
        try:
            if not path.parent.is_dir():
                raise InputError(f"Cannot save {path}: there is no folder {path.parent}.")
            if path.is_file() and any(_is_within(path, expanded(source)) for source in inputs):
                raise InputError(
                    f"Cannot save {path}: that file is among the inputs, and would be lost. "
                    "Choose another name, outside the folders that are read."
                )
            _try_writing(path)
        except OSError as error:
            raise InputError(f"Cannot save {path}: {error.strerror}.") from error


def _is_within(path: Path, source: Path) -> bool:
    """Under any of its names, since links and some disks' disregard of case give a file several."""
    places = [path, *Path(os.path.normpath(path.absolute())).parents, *path.resolve().parents]
    return os.path.exists(source) and any(place.samefile(source) for place in places)  # noqa: PTH110


def _try_writing(path: Path) -> None:
    if not path.exists():
        path.touch()
        path.resolve().unlink()  # The new file, and not a link that leads to it.
    elif path.is_file() or path.is_dir():  # Opening a pipe would be noticed at its other end.
        path.open("ab").close()
