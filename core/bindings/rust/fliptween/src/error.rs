use std::ffi::CStr;
use std::fmt;

use fliptween_sys as sys;

/// What a call gives that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a call failed. Its text names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An unknown name, a number out of range, or text that cannot be read.
    BadInput,
    /// The runtime could not allocate memory.
    NoMemory,
    /// A fault in the library.
    Internal,
}

impl Error {
    /// Whether the caller, the system or the library is at fault.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn bad_input(message: String) -> Self {
        Self { kind: ErrorKind::BadInput, message }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Turns the status of this thread's last call into a result.
pub(crate) fn check(status: sys::fliptween_status) -> Result<()> {
    let kind = match status {
        0.. => return Ok(()),
        sys::FLIPTWEEN_BAD_INPUT => ErrorKind::BadInput,
        sys::FLIPTWEEN_NO_MEMORY => ErrorKind::NoMemory,
        _ => ErrorKind::Internal,
    };
    // SAFETY: The text ends with a zero byte, and lasts until another call fails on this thread.
    let message = unsafe { CStr::from_ptr(sys::fliptween_last_error()) }.to_string_lossy().into_owned();
    Err(Error { kind, message })
}

/// For calls whose arguments cannot be wrong. They fail only for want of memory, which in Rust is no `Result`.
#[track_caller]
pub(crate) fn infallible<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|cause| panic!("Fliptween's runtime failed: {cause}"))
}
