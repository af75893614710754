# Settings of shapes.csv. All are optional.
title: Quadrilaterals
description: kinds of quadrilateral, and what holds for every figure of the kind
# source: "where the data come from"

# decision: [class]               # attributes, or many-valued columns, to be explained by the others
# completion: recommended         # how unknown cells are filled; by default only known crosses count
# window: [0.5, 1]                # in a graded table, the degrees that count as a cross
# scales:                         # for columns of words or numbers
#   age: {ordinal: [18, 65]}
#   size: {ordinal: [small, medium, large]}
#   e-mail: ignore                # appears nowhere in the site
# min_support: 0.1                # for association rules
# min_confidence: 0.8
