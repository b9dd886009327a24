"""A text as a sequence: its sentences, and the hidden Markov model that runs along them."""
