"""The exceptions and the warning."""

import warnings


class Error(Exception):
    """The base of giljabi's exceptions. A call that raises one has changed nothing.

    Attributes:
        code: The kind of error, such as "goal_blocked". It stays the same when the message is reworded.
    """

    __module__ = "giljabi"
    code: str


class InputError(Error, ValueError):
    """An argument is out of range, or does not suit the map."""

    __module__ = "giljabi"


class OutsideError(InputError, IndexError):
    """A cell, a point or a rectangle is outside the map."""

    __module__ = "giljabi"


class NoPathError(Error):
    """There is no path. The code is "unreachable", "start_blocked", "goal_blocked" or "too_far"."""

    __module__ = "giljabi"


class UnknownUnitError(Error, LookupError):
    """No unit has this id, for example because it was removed."""

    __module__ = "giljabi"


class FileError(InputError):
    """A file has an error, or you must say what its tiles mean.

    Attributes:
        file: The name of the file.
        line: The line that has the error, counted from 1, or `None` if the error concerns the whole file.
    """

    __module__ = "giljabi"
    file: str
    line: int | None


class FileAccessError(Error, OSError):
    """A file cannot be read or written."""

    __module__ = "giljabi"


class FileWarning(UserWarning):
    """A map was opened, but the reader had to assume something or to leave something out."""

    __module__ = "giljabi"


_CLASS_OF_CODE: dict[str, type[Error]] = {
    **dict.fromkeys(["outside", "point_outside", "area_outside", "no_such_floor"], OutsideError),
    **dict.fromkeys(["unreachable", "start_blocked", "goal_blocked", "too_far"], NoPathError),
    "dead_unit": UnknownUnitError,
    "file_access": FileAccessError,
}


def exception_for(message: str, code: str, file: str | None, line: int | None) -> Error:
    """Return the exception for an error of the native module."""
    error = _CLASS_OF_CODE.get(code, InputError if file is None else FileError)(message)
    error.code = code
    if isinstance(error, FileError) and file is not None:
        error.file, error.line = file, line
    return error


def warn_of_note(file: str, note: str) -> None:
    """Warn the caller of `read_map`."""
    warnings.warn(f"{file}: {note}", FileWarning, stacklevel=2)
