class OposumError(ValueError):
    """A fault in the user's input or set-up. The message says what to do about it."""
