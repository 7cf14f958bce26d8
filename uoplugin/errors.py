"""The one kind of error that is shown to people as it is."""


class UserError(Exception):
    """Something that the user can mend. The message says what is wrong and, if it can, how."""
