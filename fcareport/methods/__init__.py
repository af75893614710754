"""One module for each method: its result and its trace, as data."""
