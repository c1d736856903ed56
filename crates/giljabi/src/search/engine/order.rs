//! What makes one search differ from another: which node comes next, and which way to a place is the better.

use super::node::Node;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    /// By cost so far plus estimate: A*, and Dijkstra's algorithm when the estimate is zero.
    Cheapest,
    /// The same with the estimate multiplied by `weight`, in 16.16 fixed point, and no place expanded twice.
    Hasty { weight: u32 },
    /// By the estimate alone.
    Greedy,
    /// The newest node first.
    Deepest,
    /// By rank, which counts steps.
    FewestSteps,
    /// By rank, which counts turns, then by cost.
    FewestTurns,
}

impl Order {
    pub(crate) const UNWEIGHTED: u32 = 1 << 16;

    /// `u64::MAX` if the cost overflows.
    #[inline(always)]
    pub(crate) fn priority(self, g: u64, rank: u32, estimate: impl FnOnce() -> u64) -> u64 {
        let priority = match self {
            Self::Cheapest => return g.saturating_add(estimate()),
            Self::Hasty { weight } => {
                // In 48.16, so that no weight overflows it.
                (g >> 16).saturating_add(((u128::from(estimate()) * u128::from(weight)) >> 32) as u64)
            }
            Self::Greedy => estimate(),
            Self::Deepest => 0,
            Self::FewestSteps => rank.into(),
            Self::FewestTurns => u64::from(rank).saturating_mul(1 << 34) | g >> 30,
        };
        priority.min(u64::MAX - 1)
    }

    /// Whether a new way to a place replaces `rival`.
    #[inline(always)]
    pub(crate) fn prefers(self, g: u64, rank: u32, rival: &Node) -> bool {
        match self {
            Self::Cheapest => g < rival.g,
            Self::Hasty { .. } | Self::Greedy => !rival.closed && g < rival.g,
            Self::Deepest => !rival.closed,
            Self::FewestSteps | Self::FewestTurns => (rank, g) < (rival.rank, rival.g),
        }
    }

    /// The priority from which on no node can lead to a better goal than `goal`.
    pub(crate) fn bound(self, goal: &Node) -> u64 {
        match self {
            Self::Cheapest => goal.g,
            Self::FewestSteps | Self::FewestTurns => self.priority(goal.g, goal.rank, || 0) + 1,
            _ => 0,
        }
    }

    /// The width of the open list's buckets, as a power of two, in a space whose usual step costs `step`.
    pub(crate) fn bucket_shift(self, step: u64) -> u32 {
        // An eighth of a step: routes to one place seldom differ by less, so few places are opened twice.
        if self == Self::Cheapest { step.max(1).ilog2().saturating_sub(3) } else { 0 }
    }
}
