"""Fitting models to labelled text."""
