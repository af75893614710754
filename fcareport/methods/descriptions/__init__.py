"""Descriptions of classes over the original columns (subgroup discovery)."""
