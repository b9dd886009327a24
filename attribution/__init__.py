"""Who wrote this text, how sure is that, and why?"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from attribution.version import VERSION

if TYPE_CHECKING:
    from attribution.case.case import Case
    from attribution.errors import InputError
    from attribution.evaluation.experiment import evaluate
    from attribution.evaluation.significance import significance
    from attribution.evaluation.sweep import sweep
    from attribution.features.frequent.table import frequencies
    from attribution.methods.attribute.evidence import explain
    from attribution.methods.attribute.rolling import rolling
    from attribution.methods.attribute.verdict import attribute
    from attribution.methods.hands import cluster, segment
    from attribution.methods.style_map import style_map
    from attribution.methods.verify.examination import examine
    from attribution.methods.verify.verification import verify
    from attribution.reading import read

__version__ = VERSION

__all__ = [
    "Case",
    "InputError",
    "attribute",
    "cluster",
    "evaluate",
    "examine",
    "explain",
    "frequencies",
    "read",
    "rolling",
    "segment",
    "significance",
    "style_map",
    "sweep",
    "verify",
]

_MODULES = {
    "Case": "case.case",
    "InputError": "errors",
    "attribute": "methods.attribute.verdict",
    "cluster": "methods.hands",
    "evaluate": "evaluation.experiment",
    "examine": "methods.verify.examination",
    "explain": "methods.attribute.evidence",
    "frequencies": "features.frequent.table",
    "read": "reading",
    "rolling": "methods.attribute.rolling",
    "segment": "methods.hands",
    "significance": "evaluation.significance",
    "style_map": "methods.style_map",
    "sweep": "evaluation.sweep",
    "verify": "methods.verify.verification",
}


def __getattr__(name: str) -> Any:
    """Import each name on first use, so that a command loads only the libraries that it needs."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
