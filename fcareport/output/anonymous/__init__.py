"""Copies of source files without what tells a referee who wrote them."""
