"""The errors that users are meant to read."""

from collections.abc import Sequence


class InputError(Exception):
    """Input that cannot be used. The message is one sentence with the file, the cause and the way on."""


class UsageError(InputError):
    """A wrong call: the files may be fine, but the options do not fit them."""


class ContradictionError(InputError):
    """Either the label or an earlier lesson is wrong, and only a person can say which."""

    def __init__(self, cause: str, pictures: Sequence[tuple[bytes, str]] = ()) -> None:
        """`pictures` are JPEGs of what is in dispute, each with a caption."""
        super().__init__(
            f'{cause}; correct it, or if the deck is wrong, add "replace": true to the label '
            "or forget that lesson first."
        )
        self.cause, self.pictures = cause, pictures
