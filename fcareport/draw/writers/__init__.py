"""A figure as SVG, PDF, PNG, DOT and TikZ."""
