"""Writing a file for the user."""

import os
import shutil
from pathlib import Path

from attribution.errors import InputError


def expanded(path: str | Path) -> Path:
    """With `~` as the home folder. `Path.expanduser` would raise on a name such as `~draft.csv`."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def save(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, so that a full disk cannot cost the one that it replaces."""
    path = expanded(path)
    try:
        # A new file or a pipe has nothing to lose, and a closed folder takes no draft.
        if not (path.is_file() and os.access(path.resolve().parent, os.W_OK)):
            path.write_bytes(data)
            return
        path = path.resolve()
        path.open("ab").close()  # A write-protected file stays as it is.
        draft = path.with_name(f".{os.getpid()}.saving")
        try:
            draft.write_bytes(data)
            shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot save {path}: {error.strerror}.") from error
