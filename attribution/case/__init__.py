"""A visitor's texts, labels and settings, and their file."""
