"""The one exception that carries messages for users."""


class InputError(ValueError):
    """Something the user can put right. The message names the cause and the cure, in plain words."""
