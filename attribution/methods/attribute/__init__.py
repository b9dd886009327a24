"""Who wrote this? From scores to a verdict and its evidence."""
