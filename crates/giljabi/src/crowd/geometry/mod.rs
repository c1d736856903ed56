//! A map as a plane on which discs move, whatever its layout.

mod ground;
mod line;
mod space;

pub(crate) use ground::{Ground, Grounds, Passage};
pub(crate) use space::{Space, Spot};

/// Both roots are exactly rounded. That of `std` is one instruction on more targets, such as WebAssembly.
#[inline(always)]
pub(crate) fn sqrt(value: f32) -> f32 {
    #[cfg(feature = "std")]
    return f32::sqrt(value);
    #[cfg(not(feature = "std"))]
    libm::sqrtf(value)
}
