//! The library's errors as Python's exceptions.

use giljabi::ErrorCode;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

/// It becomes an exception only after the method has returned and released its locks.
#[derive(Debug)]
pub(crate) enum Error {
    Library { code: &'static str, message: String },
    File(giljabi_formats::Error),
    Python(PyErr),
}

impl Error {
    pub(crate) fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self::Library { code: code.name(), message: message.into() }
    }
}

/// The `TypeError` for a value that is not what was `expected`.
pub(crate) fn wrong_type(expected: &str, value: &Bound<'_, PyAny>) -> PyErr {
    let shown = value.py().import("reprlib").and_then(|module| module.call_method1("repr", (value,)));
    shown
        .map_or_else(|error| error, |shown| PyTypeError::new_err(format!("expected {expected}, not {shown}")))
}

/// Adds a note, which a traceback shows. Python 3.10 has no notes, and there the error stands alone.
pub(crate) fn noted(py: Python<'_>, error: impl Into<PyErr>, note: String) -> PyErr {
    let error = error.into();
    error.value(py).call_method1("add_note", (note,)).ok();
    error
}

impl From<giljabi::Error> for Error {
    fn from(error: giljabi::Error) -> Self {
        Self::new(error.code(), error.to_string())
    }
}

impl From<giljabi_formats::Error> for Error {
    fn from(error: giljabi_formats::Error) -> Self {
        Self::File(error)
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::new(ErrorCode::Damaged, format!("the pickle is damaged: {error}"))
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self::Python(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        let arguments = match error {
            Error::Library { code, message } => (message, code, None, None),
            Error::File(error) => {
                (error.to_string(), error.code().name(), Some(error.file().to_owned()), error.line())
            }
            Error::Python(error) => return error,
        };
        Python::attach(|py| {
            let exception = py
                .import("giljabi._errors")
                .and_then(|module| module.call_method1("exception_for", arguments));
            exception.map_or_else(|error| error, Self::from_value)
        })
    }
}
