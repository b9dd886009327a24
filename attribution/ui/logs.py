"""Logs that say where a fault happened, but not what a visitor wrote."""

import logging
import traceback
from typing import Any


def discreet_record(*args: Any, **kwargs: Any) -> logging.LogRecord:
    """A log record with an exception's kind and place. Its message could quote a text or a name."""
    record = logging.LogRecord(*args, **kwargs)
    if record.exc_info:
        error = record.exc_info[1]
        record.exc_info, record.exc_text = None, ""
        while error is not None:
            place = "".join(traceback.format_tb(error.__traceback__))
            record.exc_text += f"{type(error).__name__} in\n{place}"
            error = error.__cause__
    return record
