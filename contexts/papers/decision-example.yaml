title: Reducts of a decision context
description: an invented table that reproduces the run of Liu's algorithm
note: The table is invented, since the paper's own is not available.
decision: [g, h, k]
