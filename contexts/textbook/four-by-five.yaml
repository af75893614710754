title: One table, five lattices
description: a small table from the literature on attribute reduction
views:
  property: {title: The property-oriented lattice, lattice: property-oriented}
  object: {title: The object-oriented lattice, lattice: object-oriented}
  three-way: {title: The three-way lattice, lattice: three-way}
  attribute-three-way: {title: The attribute three-way lattice, lattice: attribute-three-way}
