"""The space of style, and the views of a text that span it."""
