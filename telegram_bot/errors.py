"""The one kind of error that stops the program."""


class HostError(Exception):
    """Something only the host can put right. The message is one line that names the cause."""
