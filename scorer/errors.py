"""The one error that users are meant to read."""


class InputError(Exception):
    """Input that cannot be used. The message is one sentence with the file, the cause and the way on."""
