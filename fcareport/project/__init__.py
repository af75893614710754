"""A source folder: which files are contexts, what belongs to each, and where its report goes."""
