title: Completion from down-sets
description: the second example of Shi, He and Wei, with two unknown cells
source: "Shi Hui, He Miao, Wei Ling (2014). Concept acquisition based on the down-set lattice of irreducible elements. CAAI Transactions on Intelligent Systems 9(2), 244-250"
completion: downset-join
comparisons:
  ones: {completion: one}
