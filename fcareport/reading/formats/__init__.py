"""File formats: bytes in, grids and relations out, and the writers."""
