"""The results that a page lists and that the API gives as a DataFrame. Each is described here once, for all writers."""
