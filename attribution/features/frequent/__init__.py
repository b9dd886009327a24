"""The most frequent words or n-grams, under the settings that stylometric studies report."""
