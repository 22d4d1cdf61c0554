"""One file for each kind in the catalog, with its `Options`, `prepare` and `restore`."""
