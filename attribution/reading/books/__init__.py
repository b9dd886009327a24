"""A book in one file: its headings, its outline, and the cuts between its chapters."""

from attribution.reading.books.cuts import Cut, chapters, cut_at, equal_cuts, find_cuts, play_cuts

__all__ = ["Cut", "chapters", "cut_at", "equal_cuts", "find_cuts", "play_cuts"]
