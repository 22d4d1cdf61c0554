"""Classifiers: how they are built, run, saved and found."""

MODEL_RECORD = "model.json"
MODEL_FORMAT = 1
