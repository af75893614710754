"""One module for each page of a report. Each arranges results into page data, downloads and its part of report.json."""
