"""The `sentiment-lens` command."""
