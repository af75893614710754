"""Results as tables of typed cells, and the writers that turn them into HTML, LaTeX, CSV, JSON and DataFrames."""
