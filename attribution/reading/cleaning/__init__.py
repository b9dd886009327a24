"""What is not body text, and how it is taken out."""
