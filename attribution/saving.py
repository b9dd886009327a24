"""Writing a file for the user."""

import os
import shutil
from pathlib import Path

from attribution.errors import InputError


def save(path: Path, data: bytes) -> None:
    """Write a file whole or not at all, so that a full disk cannot cost the one that it replaces."""
    path = Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib's raises on a name such as ~draft.csv)
    try:
        if not path.is_file():  # There is nothing to lose; it may also be a pipe, such as /dev/stdout.
            path.write_bytes(data)
            return
        path = path.resolve()
        draft = path.with_name(f".{os.getpid()}.saving")
        try:
            draft.write_bytes(data)
            shutil.copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot save {path}: {error.strerror}.") from error
