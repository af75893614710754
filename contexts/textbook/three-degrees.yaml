title: Fuzzy concepts in two logics
description: an invented table with the degrees 0, 0.5 and 1
views:
  goedel: {title: In Gödel logic, lattice: goedel}
  lukasiewicz: {title: In Łukasiewicz logic, lattice: lukasiewicz}
