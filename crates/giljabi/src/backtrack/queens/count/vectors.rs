//! The choice of instructions.

use super::sweep::{Kernel, advance};
use crate::names::named;

/// The instructions that a [`Counter`](super::Counter) may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Vectors {
    /// Plain Rust, for any processor.
    Portable,
    /// Eight boards at a time, on x86-64.
    Avx2,
    /// Sixteen boards at a time, on x86-64.
    Avx512,
}

named!(Vectors, "set of instructions", { Portable => "portable", Avx2 => "avx2", Avx512 => "avx512" });

impl Vectors {
    /// Returns whether this processor supports the instructions. Detection needs the `std` feature. Without
    /// it, only [`Vectors::Portable`] is available.
    pub fn is_available(self) -> bool {
        self.kernel().is_some()
    }

    pub(super) fn kernel(self) -> Option<Kernel> {
        match self {
            Self::Portable => Some(advance),
            #[cfg(all(feature = "std", target_arch = "x86_64"))]
            wide => super::x86::kernel(wide),
            #[cfg(not(all(feature = "std", target_arch = "x86_64")))]
            _ => None,
        }
    }
}
