"""Failures that a user can act on. Their text is shown as it is, with no traceback."""


class TapError(Exception):
    """Something went wrong, and the message says what to do about it."""


class InputError(TapError, ValueError):
    """A file, an argument or an array is at fault."""


class DirectionError(InputError):
    """The files do not say whether their links have a direction, so the user must."""
