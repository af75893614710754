"""One dataset under its settings: its views, and the results that pages and the API share."""
