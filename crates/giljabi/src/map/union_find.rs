//! Disjoint sets over a slice of parents, in which a set's root is its lowest member.

pub(crate) trait Member: Copy {
    fn index(self) -> usize;
}

impl Member for u16 {
    fn index(self) -> usize {
        self.into()
    }
}

impl Member for u32 {
    fn index(self) -> usize {
        self as usize
    }
}

#[inline]
pub(crate) fn root<M: Member>(parents: &mut [M], mut member: usize) -> usize {
    while parents[member].index() != member {
        parents[member] = parents[parents[member].index()];
        member = parents[member].index();
    }
    member
}

/// Joins the sets of `a` and `b`. If they were apart, returns the root that remains and the one that does not.
#[inline]
pub(crate) fn join<M: Member>(parents: &mut [M], a: usize, b: usize) -> Option<(usize, usize)> {
    let (a, b) = (root(parents, a), root(parents, b));
    let (kept, merged) = (a.min(b), a.max(b));
    parents[merged] = parents[kept];
    (a != b).then_some((kept, merged))
}
