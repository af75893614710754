"""One module for each page of a report. Each turns results into page data, downloads and its part of report.json."""
