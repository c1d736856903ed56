//! The plain values of the file format: little-endian numbers, and lists of them that start with a count.

use alloc::vec::Vec;

use crate::error::{Error, Result};

/// A value of a fixed number of bytes.
pub(crate) trait Plain: Copy {
    const SIZE: usize;

    /// `bytes` has `SIZE` bytes.
    fn decode(bytes: &[u8]) -> Self;

    /// `bytes` has `SIZE` bytes.
    fn encode(self, bytes: &mut [u8]);
}

macro_rules! plain_numbers {
    ($($number:ty),+) => {$(
        impl Plain for $number {
            const SIZE: usize = size_of::<Self>();

            #[inline]
            fn decode(bytes: &[u8]) -> Self {
                Self::from_le_bytes(bytes.try_into().unwrap_or_default())
            }

            #[inline]
            fn encode(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }
        }
    )+};
}

plain_numbers!(u8, u16, u32, u64, i32);

impl<T: Plain, const N: usize> Plain for [T; N] {
    const SIZE: usize = N * T::SIZE;

    #[inline]
    fn decode(bytes: &[u8]) -> Self {
        core::array::from_fn(|index| T::decode(&bytes[index * T::SIZE..][..T::SIZE]))
    }

    #[inline]
    fn encode(self, bytes: &mut [u8]) {
        self.into_iter().zip(bytes.chunks_exact_mut(T::SIZE)).for_each(|(item, bytes)| item.encode(bytes));
    }
}

#[derive(Debug, Default)]
pub(crate) struct Writer(pub(crate) Vec<u8>);

impl Writer {
    pub(crate) fn put<T: Plain>(&mut self, value: T) {
        self.put_all(&[value]);
    }

    /// The count as a `u64`, then the items.
    pub(crate) fn list<T: Plain>(&mut self, items: &[T]) {
        self.put(items.len() as u64);
        self.put_all(items);
    }

    /// A list of the bytes that `fill` writes, which a reader can skip without knowing what they mean.
    pub(crate) fn section(&mut self, fill: impl FnOnce(&mut Self)) {
        self.put(0_u64);
        let start = self.0.len();
        fill(self);
        ((self.0.len() - start) as u64).encode(&mut self.0[start - u64::SIZE..start]);
    }

    fn put_all<T: Plain>(&mut self, items: &[T]) {
        let start = self.0.len();
        self.0.resize(start + items.len() * T::SIZE, 0);
        items
            .iter()
            .zip(self.0[start..].chunks_exact_mut(T::SIZE))
            .for_each(|(item, bytes)| item.encode(bytes));
    }
}

/// The bytes that are still to be read. A false count cannot make it allocate more memory than these take.
#[derive(Debug)]
pub(crate) struct Reader<'a>(pub(crate) &'a [u8]);

impl<'a> Reader<'a> {
    pub(crate) fn get<T: Plain>(&mut self) -> Result<T> {
        self.take(T::SIZE as u64).map(T::decode)
    }

    pub(crate) fn list<T: Plain>(&mut self) -> Result<Vec<T>> {
        let count: u64 = self.get()?;
        Ok(self.take(count.saturating_mul(T::SIZE as u64))?.chunks_exact(T::SIZE).map(T::decode).collect())
    }

    pub(crate) fn section(&mut self) -> Result<Self> {
        let length = self.get()?;
        self.take(length).map(Self)
    }

    fn take(&mut self, length: u64) -> Result<&'a [u8]> {
        let taken = usize::try_from(length).ok().and_then(|length| self.0.split_off(..length));
        taken.ok_or(Error::Damaged { cause: "a part runs past the end" })
    }
}

/// Refuses the file as damaged unless `holds` is true.
pub(crate) fn ensure(holds: bool, cause: &'static str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Damaged { cause }) }
}

/// A whole file: the magic number, the version, what `fill` writes, and a checksum of all that.
pub(crate) fn seal(magic: [u8; 12], version: u32, fill: impl FnOnce(&mut Writer)) -> Vec<u8> {
    // A short path fits in this, so saving one allocates once.
    const FIRST_CAPACITY: usize = 256;
    let mut out = Writer(Vec::with_capacity(FIRST_CAPACITY));
    out.put(magic);
    out.put(version);
    out.section(fill);
    out.put(crc32fast::hash(&out.0));
    out.0
}

/// The version and the body of a file that [`seal`] wrote, or `None` if `bytes` do not start with `magic`.
///
/// The version is from 1 to `known`. A newer file is refused before anything else, as its frame may differ too.
pub(crate) fn unseal(magic: [u8; 12], known: u32, bytes: &[u8]) -> Option<Result<(u32, Reader<'_>)>> {
    bytes.strip_prefix(&magic).map(Reader).map(|mut input| {
        let cut_short = |_| Error::Damaged { cause: "it is cut short" };
        let version = input.get().map_err(cut_short)?;
        ensure(version != 0, "its version is 0")?;
        if version > known {
            return Err(Error::NewerFile { version, known });
        }
        let (body, checksum) = (input.section().map_err(cut_short)?, input.get::<u32>().map_err(cut_short)?);
        ensure(input.0.is_empty(), "it goes on past its end")?;
        ensure(crc32fast::hash(&bytes[..bytes.len() - u32::SIZE]) == checksum, "its checksum is wrong")?;
        Ok((version, body))
    })
}

/// The number by which a value is stored: its place in a list, which may therefore grow only at its end.
pub(crate) fn code<T: PartialEq>(values: &[T], value: T) -> u8 {
    values.iter().take_while(|&other| *other != value).count() as u8
}

pub(crate) fn decode<T: Copy>(values: &[T], code: u8) -> Result<T> {
    values
        .get(usize::from(code))
        .copied()
        .ok_or(Error::Damaged { cause: "a layout or a rule is of no known kind" })
}
