"""Why a model gave its answer, word by word."""
