"""Results to pages, downloads and report.json."""
