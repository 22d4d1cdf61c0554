"""Reading and writing the user's tables."""
