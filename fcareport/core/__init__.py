"""Contexts, lattices, arrows and bases: the values that every method works on."""
