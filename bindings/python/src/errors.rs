//! The library's errors as the package's exceptions.

use std::str::FromStr;

use huarong::{Error, ErrorCode, JobError, Language};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

mod raised {
    pyo3::import_exception!(huarong._errors, Error);
    pyo3::import_exception!(huarong._errors, LimitError);
}

pub fn exception(error: impl Into<JobError>, language: Language) -> PyErr {
    match error.into() {
        JobError::Refused(error) if error.code() == ErrorCode::Io => PyOSError::new_err(error.text(language)),
        JobError::Refused(error) => raised::Error::new_err((
            error.text(language),
            error.code().name(),
            error.position(),
            language.name(),
        )),
        JobError::Stopped(limit) => raised::LimitError::new_err((limit.name(), language.name())),
    }
}

pub trait Raise<T> {
    /// Turns the error into an exception, with its message in this language.
    fn raise(self, language: Language) -> PyResult<T>;
}

impl<T, E: Into<JobError>> Raise<T> for Result<T, E> {
    fn raise(self, language: Language) -> PyResult<T> {
        self.map_err(|error| exception(error, language))
    }
}

pub fn language(name: &str) -> PyResult<Language> {
    name.parse().raise(Language::English)
}

/// The choice of this name, if one was named.
pub fn choice<T: FromStr<Err = Error>>(name: Option<&str>, language: Language) -> PyResult<Option<T>> {
    name.map(str::parse).transpose().raise(language)
}
