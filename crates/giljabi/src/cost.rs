//! The number type for the cost of a path.

use core::fmt;

/// The cost of a path, measured in cell lengths. It is a 32.32 fixed-point number, so it is the same on every
/// machine.
///
/// Sums of 1 and √2 compare correctly as long as their numbers of diagonal steps differ by at most 275,807. A
/// cost never wraps: a search returns [`Error::Overflow`](crate::Error::Overflow) for a path that costs more
/// than [`Cost::MAX`].
///
/// ```
/// use giljabi::Cost;
/// assert_eq!(Cost::from(3).to_f64(), 3.0);
/// assert!(Cost::from_f64(2.5)? < Cost::from(3));
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Cost(pub(crate) u64);

/// A step along a side, in raw fixed point.
pub(crate) const SIDE: u64 = 1 << 32;
/// A diagonal step: √2, rounded to the nearest raw unit.
pub(crate) const DIAGONAL: u64 = 6_074_001_000;

impl Cost {
    /// The cost of standing still.
    pub const ZERO: Self = Self(0);
    /// The greatest cost, just under 2³².
    pub const MAX: Self = Self(u64::MAX - 1);

    /// Converts a number of cell lengths to the nearest cost.
    ///
    /// # Errors
    /// The number is negative, NaN, or at least 2³².
    pub fn from_f64(lengths: f64) -> crate::Result<Self> {
        if !(0.0..SIDE as f64).contains(&lengths) {
            return Err(crate::Error::CostOutOfRange { value: lengths });
        }
        Ok(Self((lengths * SIDE as f64 + 0.5) as u64))
    }

    /// Returns the cost as a number of cell lengths.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / SIDE as f64
    }

    /// Returns the cost as a whole number of 2⁻³² cell lengths. Unlike [`Cost::to_f64`], this never rounds.
    pub const fn to_bits(self) -> u64 {
        self.0
    }

    /// Converts the result of [`Cost::to_bits`] back to a cost. A number above [`Cost::MAX`] gives that cost.
    pub const fn from_bits(bits: u64) -> Self {
        if bits > Self::MAX.0 { Self::MAX } else { Self(bits) }
    }

    /// Returns the sum, or `None` if it is greater than [`Cost::MAX`].
    pub fn checked_add(self, other: Self) -> Option<Self> {
        self.0.checked_add(other.0).map(Self).filter(|&sum| sum <= Self::MAX)
    }

    /// Returns the difference, or zero if `other` is greater.
    #[must_use]
    pub fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl From<u32> for Cost {
    fn from(lengths: u32) -> Self {
        Self(u64::from(lengths) << 32)
    }
}

impl From<Cost> for f64 {
    fn from(cost: Cost) -> Self {
        cost.to_f64()
    }
}

/// Prints six decimals at most, unless the format asks for a precision.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.precision().is_some() {
            return self.to_f64().fmt(f);
        }
        let millionths = (u128::from(self.0) * 1_000_000 + (1 << 31)) >> 32;
        (millionths as f64 / 1e6).fmt(f)
    }
}

impl fmt::Debug for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cost({})", self.to_f64())
    }
}
