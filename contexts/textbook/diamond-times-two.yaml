title: A modular lattice that splits
description: an invented table whose lattice is the diamond M₃ times a chain of two
