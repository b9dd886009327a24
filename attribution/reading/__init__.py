"""Files, archives and books in; documents out."""

from attribution.reading.documents import Corpus, Document
from attribution.reading.sources import Source, from_paste, from_text, read, read_book, read_files, read_known

__all__ = [
    "Corpus",
    "Document",
    "Source",
    "from_paste",
    "from_text",
    "read",
    "read_book",
    "read_files",
    "read_known",
]
