//! A set of classes.

use super::ClassId;

/// The serde form. `None` is all classes.
type Listed = Option<alloc::vec::Vec<ClassId>>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "Listed", into = "Listed"))]
pub(crate) struct ClassSet(pub(crate) [u64; 4]);

impl ClassSet {
    /// It holds the classes that are added later too.
    pub(crate) const ALL: Self = Self([u64::MAX; 4]);

    #[inline]
    pub(crate) fn contains(&self, class: ClassId) -> bool {
        self.0[usize::from(class.0 / 64)] >> (class.0 % 64) & 1 == 1
    }

    pub(crate) fn insert_if(&mut self, class: ClassId, is_member: bool) {
        self.0[usize::from(class.0 / 64)] |= u64::from(is_member) << (class.0 % 64);
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = ClassId> {
        (0..=u8::MAX).map(ClassId).filter(move |&class| self.contains(class))
    }

    #[cfg(feature = "serde")]
    pub(super) fn all() -> Self {
        Self::ALL
    }

    pub(crate) fn is_all(&self) -> bool {
        *self == Self::ALL
    }
}

impl FromIterator<ClassId> for ClassSet {
    fn from_iter<I: IntoIterator<Item = ClassId>>(classes: I) -> Self {
        let mut set = Self::default();
        classes.into_iter().for_each(|class| set.insert_if(class, true));
        set
    }
}

impl From<Listed> for ClassSet {
    fn from(classes: Listed) -> Self {
        classes.map_or(Self::ALL, Self::from_iter)
    }
}

impl From<ClassSet> for Listed {
    fn from(set: ClassSet) -> Self {
        (!set.is_all()).then(|| set.iter().collect())
    }
}
