"""From what a file holds to a formal context: header, cell meanings, scaling, window and decisions."""
