"""The errors that users are meant to read."""


class InputError(Exception):
    """Input that cannot be used. The message is one sentence with the file, the cause and the way on."""


class UsageError(InputError):
    """A wrong call: the files may be fine, but the options do not fit them."""
