"""Findings: the strongest contrasts between two columns that are no chance and say nothing twice."""
