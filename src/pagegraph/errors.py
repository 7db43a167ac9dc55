"""Errors that a user can act on. Each message is one line that names the cause."""


class PagegraphError(Exception):
    exit_code = 1


class UsageError(PagegraphError):
    """Options or parameters that make no sense together."""

    exit_code = 2


class UnreadableError(PagegraphError):
    """A file that is missing, empty, damaged or not a document."""

    exit_code = 3


class PasswordError(PagegraphError):
    """A PDF that needs a password, or another one."""

    exit_code = 4


class LimitError(PagegraphError):
    """Input past a stated limit."""

    exit_code = 5


class ModelError(PagegraphError):
    """A model that cannot be found, read or used for this job."""

    exit_code = 6


class MissingDependencyError(PagegraphError):
    """An extra or a system program that is not installed."""

    exit_code = 7


class DataError(PagegraphError):
    """Labelled data that cannot be understood or is too little to use."""

    exit_code = 8


class OutputError(PagegraphError):
    """A result that cannot be written where it was asked for."""

    exit_code = 9


class CrashError(PagegraphError):
    """A file that hung or crashed the process that read it."""

    exit_code = 10
