"""The five papers' experiments, run with our own training and evaluation code."""
