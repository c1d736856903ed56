//! Checked access to the caller's memory. Each `name` is the name of a parameter or a field, for messages.

use std::borrow::Cow;
use std::ffi::{CStr, c_char};
use std::{ptr, slice};

use crate::enums::GiljabiStatus;
use crate::failure::{Failure, Result};

fn check<T>(pointer: *const T, count: usize, name: &str) -> Result {
    if pointer.is_null() {
        Err(Failure::new(GiljabiStatus::NullPointer, format!("`{name}` is null")))
    } else if !pointer.is_aligned() {
        Err(Failure::bad_argument(format!("`{name}` is not aligned for its type")))
    } else if count > isize::MAX as usize / size_of::<T>() {
        Err(Failure::bad_argument(format!("`{name}` cannot have {count} items")))
    } else {
        Ok(())
    }
}

pub(crate) unsafe fn required<'a, T>(pointer: *const T, name: &str) -> Result<&'a T> {
    check(pointer, 1, name).map(|()| &*pointer)
}

pub(crate) unsafe fn optional<'a, T>(pointer: *const T, name: &str) -> Result<Option<&'a T>> {
    if pointer.is_null() { Ok(None) } else { required(pointer, name).map(Some) }
}

/// An empty list may be null.
pub(crate) unsafe fn list<'a, T>(items: *const T, count: usize, name: &str) -> Result<&'a [T]> {
    if count == 0 { Ok(&[]) } else { check(items, count, name).map(|()| slice::from_raw_parts(items, count)) }
}

pub(crate) unsafe fn string<'a>(text: *const c_char, name: &str) -> Result<Cow<'a, str>> {
    check(text, 1, name).map(|()| CStr::from_ptr(text).to_string_lossy())
}

/// Where a result goes. A function makes these first, so that a bad pointer stops it before it changes anything.
pub(crate) struct Out<T>(*mut T);

impl<T> Out<T> {
    pub(crate) unsafe fn required(pointer: *mut T, name: &str) -> Result<Self> {
        check(pointer, 1, name).map(|()| Self(pointer))
    }

    pub(crate) unsafe fn optional(pointer: *mut T, name: &str) -> Result<Self> {
        if pointer.is_null() { Ok(Self(pointer)) } else { Self::required(pointer, name) }
    }

    pub(crate) fn set(&self, value: T) -> Result {
        if !self.0.is_null() {
            // SAFETY: The constructor has checked the pointer, and its caller vouches for the memory.
            unsafe { self.0.write(value) };
        }
        Ok(())
    }
}

/// Where a list of results goes.
pub(crate) struct Buffer<T> {
    items: *mut T,
    capacity: usize,
    count: Out<usize>,
}

impl<T> Buffer<T> {
    pub(crate) unsafe fn new(items: *mut T, capacity: usize, count: *mut usize) -> Result<Self> {
        if capacity > 0 {
            check(items, capacity, "buffer")?;
        }
        Ok(Self { items, capacity, count: Out::required(count, "count")? })
    }

    /// For a call that is told how many results to make.
    pub(crate) unsafe fn exact(items: *mut T, count: usize, name: &str) -> Result<Self> {
        if count > 0 {
            check(items, count, name)?;
        }
        Ok(Self { items, capacity: count, count: Out(ptr::null_mut()) })
    }

    pub(crate) fn fill(self, items: impl IntoIterator<Item = T>) -> Result {
        self.try_fill(items.into_iter().map(Ok))
    }

    pub(crate) fn try_fill(self, items: impl Iterator<Item = Result<T>>) -> Result {
        let mut count = 0;
        for item in items {
            if count < self.capacity {
                // SAFETY: The constructor has checked the pointer, and its caller vouches for the capacity.
                unsafe { self.items.add(count).write(item?) };
            }
            count += 1;
        }
        self.count.set(count)?;
        if count > self.capacity && !self.items.is_null() {
            let message = format!("the buffer has room for {} items, but needs {count}", self.capacity);
            return Err(Failure::new(GiljabiStatus::BufferTooSmall, message));
        }
        Ok(())
    }
}
