title: The two routes disagree
description: an invented counterexample to the claim that both completions always agree
