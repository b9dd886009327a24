"""Tokens, n-gram counts, sentences and tags."""
