//! Turns errors and panics into status codes, and keeps their messages.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::panic::{self, AssertUnwindSafe};
use std::sync::LazyLock;

use giljabi::ErrorCode;

use crate::enums::{AnyStatus, GiljabiStatus};

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug)]
pub(crate) struct Failure {
    status: AnyStatus,
    message: String,
}

impl Failure {
    #[cold]
    pub(crate) fn new(status: GiljabiStatus, message: impl Into<String>) -> Self {
        Self { status: status as AnyStatus, message: message.into() }
    }

    pub(crate) fn bad_argument(message: impl Into<String>) -> Self {
        Self::new(GiljabiStatus::BadArgument, message)
    }

    fn from_panic(payload: Box<dyn Any + Send>) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Self::new(GiljabiStatus::Internal, format!("giljabi has a bug: {text}"))
    }
}

impl From<giljabi::Error> for Failure {
    #[cold]
    fn from(error: giljabi::Error) -> Self {
        Self { status: error.code().number().into(), message: error.to_string() }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> AnyStatus {
    // A panic poisons the locks of the objects that were being changed, so nobody sees them half changed.
    let outcome = panic::catch_unwind(AssertUnwindSafe(body));
    match outcome.unwrap_or_else(|payload| Err(Failure::from_panic(payload))) {
        Ok(()) => GiljabiStatus::Ok as AnyStatus,
        Err(Failure { status, message }) => {
            let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
            // A destructor may call us after the thread's storage is gone. It then gets only the status.
            let _ = LAST_ERROR.try_with(|last| last.replace(message));
            status
        }
    }
}

/// Returns the message of the last call that failed on this thread, in UTF-8. It is empty if no call has failed.
/// The text is valid until the next call fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn giljabi_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Returns the name of a status, such as "ok" or "outside". The text is always valid.
#[unsafe(no_mangle)]
pub extern "C" fn giljabi_status_name(status: AnyStatus) -> *const c_char {
    const OWN: [(GiljabiStatus, &CStr); 7] = [
        (GiljabiStatus::Ok, c"ok"),
        (GiljabiStatus::NullPointer, c"null_pointer"),
        (GiljabiStatus::BadArgument, c"bad_argument"),
        (GiljabiStatus::BufferTooSmall, c"buffer_too_small"),
        (GiljabiStatus::Busy, c"busy"),
        (GiljabiStatus::ReadOnly, c"read_only"),
        (GiljabiStatus::Internal, c"internal"),
    ];
    static NAMES: LazyLock<Vec<(AnyStatus, CString)>> = LazyLock::new(|| {
        let of_code =
            |code: &ErrorCode| (code.number().into(), CString::new(code.name()).unwrap_or_default());
        let own = OWN.map(|(status, name)| (status as AnyStatus, name.into()));
        ErrorCode::ALL.iter().map(of_code).chain(own).collect()
    });
    NAMES.iter().find(|(known, _)| *known == status).map_or(c"unknown", |(_, name)| name).as_ptr()
}

/// Returns the version of the library. It must equal the `GILJABI_VERSION` of the header that you compiled with.
#[unsafe(no_mangle)]
pub extern "C" fn giljabi_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::handles::{Handle, free, write};
    use crate::overlay::{giljabi_overlay_clear, giljabi_overlay_new};

    fn text(pointer: *const c_char) -> String {
        // SAFETY: The library's texts end with a zero byte.
        unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into()
    }

    #[test]
    fn a_panic_is_a_status_and_its_object_can_only_be_freed() {
        let overlay = giljabi_overlay_new();
        // SAFETY: The overlay is live until the last line.
        unsafe {
            let status = guard(|| {
                let _changing = write(overlay)?;
                panic!("the {} broke", crate::handles::GiljabiOverlay::NAME)
            });
            assert_eq!(status, GiljabiStatus::Internal as AnyStatus);
            assert_eq!(text(giljabi_last_error()), "giljabi has a bug: the overlay broke");
            assert_eq!(giljabi_overlay_clear(overlay), GiljabiStatus::Internal as AnyStatus);
            free(overlay);
        }
    }

    #[test]
    fn each_status_in_the_header_has_the_number_of_its_rust_code() {
        let header = include_str!("../include/giljabi.h");
        let entries =
            header.lines().filter_map(|line| line.trim().strip_prefix("GILJABI_ERROR_")?.split_once(" = "));
        assert!(entries.clone().count() > 40);
        for (name, number) in entries {
            let number = number.trim_end_matches(',').parse().unwrap();
            assert_eq!(text(giljabi_status_name(number)), name.to_lowercase());
        }
    }
}
