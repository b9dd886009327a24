"""Who wrote this text, how sure is that, and why?"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from attribution.errors import InputError
    from attribution.evaluation.experiment import evaluate
    from attribution.evaluation.significance import significance
    from attribution.methods.chapters import cluster
    from attribution.methods.evidence import explain
    from attribution.methods.rolling import rolling
    from attribution.methods.style_map import style_map
    from attribution.methods.verdicts import attribute
    from attribution.methods.verification import verify
    from attribution.reading import read

__all__ = [
    "InputError",
    "attribute",
    "cluster",
    "evaluate",
    "explain",
    "read",
    "rolling",
    "significance",
    "style_map",
    "verify",
]

_MODULES = {
    "InputError": "errors",
    "attribute": "methods.verdicts",
    "cluster": "methods.chapters",
    "evaluate": "evaluation.experiment",
    "explain": "methods.evidence",
    "read": "reading",
    "rolling": "methods.rolling",
    "significance": "evaluation.significance",
    "style_map": "methods.style_map",
    "verify": "methods.verification",
}


def __getattr__(name: str) -> Any:
    """Import each name on first use, so that a command loads only the libraries that it needs."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
