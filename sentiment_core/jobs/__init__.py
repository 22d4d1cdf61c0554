"""Long work, run in a process of its own so that it outlives a page."""
