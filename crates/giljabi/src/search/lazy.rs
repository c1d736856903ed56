//! State that few queries need.

use alloc::boxed::Box;

/// A value that is made on first use. Until then it is one word, so a new finder is quick to create and to drop.
#[derive(Clone, Debug, Default)]
pub(super) struct Lazy<T>(Option<Box<T>>);

impl<T: Default> Lazy<T> {
    #[inline]
    pub(super) fn get(&self) -> Option<&T> {
        self.0.as_deref()
    }

    #[inline]
    pub(super) fn get_mut(&mut self) -> &mut T {
        self.0.get_or_insert_with(Box::default)
    }

    #[inline]
    pub(super) fn change_if_made(&mut self, change: impl FnOnce(&mut T)) {
        if let Some(value) = &mut self.0 {
            change(value);
        }
    }
}
