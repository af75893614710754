"""Diagrams: laid out once, then written as SVG, PDF, PNG, DOT and TikZ from the same coordinates."""
