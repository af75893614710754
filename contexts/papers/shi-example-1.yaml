title: Concepts from down-sets
description: the first example of Shi, He and Wei
source: "Shi Hui, He Miao, Wei Ling (2014). Concept acquisition based on the down-set lattice of irreducible elements. CAAI Transactions on Intelligent Systems 9(2), 244-250"
