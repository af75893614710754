"""From bytes to a dataset: `formats` finds a grid or a relation, and `tables` understands a grid."""
