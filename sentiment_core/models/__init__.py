"""Classifiers: how they are built, run, saved and found."""

MODEL_RECORD = "model.json"
MODEL_WEIGHTS = "weights.safetensors"
MODEL_FORMAT = 1
DEFAULT_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
BASE_ENCODER, LARGE_ENCODER = "FacebookAI/roberta-base", "FacebookAI/roberta-large"
MANY_LANGUAGES_ENCODER = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
MPNET_ENCODER = "sentence-transformers/all-mpnet-base-v2"
