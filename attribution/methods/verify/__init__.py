"""Same author? A likelihood ratio for one candidate."""
