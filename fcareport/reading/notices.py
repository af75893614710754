"""What is said about the reading of a file."""

from dataclasses import dataclass

from fcareport.support.phrases import Message


@dataclass(frozen=True)
class Notice:
    """One fact about how a file was understood. A warning marks a guess that the author should confirm."""

    message: Message
    warning: bool = False
    withholds: bool = False
    """Whether it tells of something in the file that the site does not show."""
    is_announced: bool = False
    """Whether a build prints it though it is no warning, since the author may well want the other reading."""
