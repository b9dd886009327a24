"""Files, archives and books in; documents out."""

from attribution.reading.documents import Corpus, Document

__all__ = ["Corpus", "Document"]
