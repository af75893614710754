"""Numbers with their nouns, for use within whole sentences."""

from fcareport.support.phrases import Phrase

COUNTED = {
    "attribute": Phrase("%(count)s attribute", "%(count)s attributes"),
    "cell": Phrase("%(count)s cell", "%(count)s cells"),
    "centre": Phrase("%(count)s centre", "%(count)s centres"),
    "class": Phrase("%(count)s class", "%(count)s classes"),
    "column": Phrase("%(count)s column", "%(count)s columns"),
    "concept": Phrase("%(count)s concept", "%(count)s concepts"),
    "condition": Phrase("%(count)s condition", "%(count)s conditions"),
    "cover": Phrase("%(count)s cover", "%(count)s covers"),
    "cross": Phrase("%(count)s cross", "%(count)s crosses"),
    "decision": Phrase("%(count)s decision", "%(count)s decisions"),
    "down-set": Phrase("%(count)s down-set", "%(count)s down-sets"),
    "factor": Phrase("%(count)s factor", "%(count)s factors"),
    "implication": Phrase("%(count)s implication", "%(count)s implications"),
    "irreducible": Phrase("%(count)s irreducible", "%(count)s irreducibles"),
    "object": Phrase("%(count)s object", "%(count)s objects"),
    "reduct": Phrase("%(count)s reduct", "%(count)s reducts"),
    "removal": Phrase("%(count)s removal", "%(count)s removals"),
    "row": Phrase("%(count)s row", "%(count)s rows"),
    "rule": Phrase("%(count)s rule", "%(count)s rules"),
    "set": Phrase("%(count)s set", "%(count)s sets"),
    "step": Phrase("%(count)s step", "%(count)s steps"),
    "test": Phrase("%(count)s test", "%(count)s tests"),
    "threshold": Phrase("%(count)s threshold", "%(count)s thresholds"),
    "view": Phrase("%(count)s view", "%(count)s views"),
}
