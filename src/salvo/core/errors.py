"""The errors that Salvo raises. Each names the value at fault and the way forward."""


class SalvoError(Exception):
    """Something was refused, and nothing has changed."""


class InvalidError(SalvoError, ValueError):
    """A value or file makes no sense."""


class IllegalError(SalvoError):
    """The request makes sense, but the rules forbid it."""


class LimitError(SalvoError):
    """The request is larger than Salvo takes."""
