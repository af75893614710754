"""What kind of lattice a context has, each verdict with its witness. Standard: Ganter and Wille."""
