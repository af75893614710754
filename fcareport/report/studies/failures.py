"""Why a run has no result, in words."""

from fcareport.schema.study_file import Ending, Fault, Run, Witness
from fcareport.support.messages import braced
from fcareport.support.phrases import Message, Phrase

ENDINGS: dict[Ending, Phrase] = {
    "wrong": Phrase("gave a wrong answer"),
    "raised": Phrase("raised an exception"),
    "timeout": Phrase("ran out of time"),
    "crashed": Phrase("crashed"),
    "changed input": Phrase("changed its input"),
    "unreadable": Phrase("gave an answer of the wrong form"),
}
RAISED = Phrase("raised %(exception)s")
FAULTS: dict[Fault, Phrase] = {
    "missing intent": Phrase("missed the intent %(attributes)s"),
    "false intent": Phrase("gave %(attributes)s, which is no intent"),
    "false extent": Phrase("gave the intent %(attributes)s an extent that is wrong about row %(row)s"),
    "too few": Phrase("kept too few attributes: none of them shows that row %(row)s lacks some of %(attributes)s"),
    "spare": Phrase("kept %(attributes)s, which can be spared"),
    "changed cell": Phrase("changed the known cell of row %(row)s under %(attributes)s"),
    "unknown cell": Phrase("left the cell of row %(row)s under %(attributes)s unknown"),
}


def witness_words(witness: Witness) -> Message:
    """Return what the method did, as the end of a sentence that starts with its name."""
    return FAULTS[witness.fault](attributes=braced(witness.attributes, 30), row=(witness.object or 0) + 1)


def failure_words(run: Run) -> Message | None:
    """Return what went wrong, as `witness_words` does, or `None` for a correct run."""
    if run.ending == "correct":
        return None
    if run.witness:
        return witness_words(run.witness)
    return RAISED(exception=run.exception) if run.exception else ENDINGS[run.ending]()
