"""Where the nodes of an ordered set go."""
