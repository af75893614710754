title: Quadrilaterals
description: kinds of convex quadrilateral, and what holds for every figure of the kind
source: elementary geometry
