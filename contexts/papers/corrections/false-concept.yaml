title: A path that is no concept
description: an invented counterexample to the path search as printed
