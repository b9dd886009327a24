"""Results in; sections out, which the pages and the one-file report both show."""
