//! The baselines for N-Queens: plain recursion.

/// Counts with bit masks. The first row's queen keeps to the left half, and the mirror gives the rest.
pub(crate) fn mirrored(size: u32) -> u64 {
    let from = |column: u32| completions((1 << size) - 1, 1 << column, 2 << column, 1 << column >> 1);
    2 * (0..size / 2).map(from).sum::<u64>() + if size % 2 == 1 { from(size / 2) } else { 0 }
}

/// Counts with bit masks, over the whole tree.
pub(crate) fn masks(size: u32) -> u64 {
    completions((1 << size) - 1, 0, 0, 0)
}

fn completions(all: u32, columns: u32, left: u32, right: u32) -> u64 {
    if columns == all {
        return 1;
    }
    let (mut safe, mut count) = (all & !(columns | left | right), 0);
    while safe != 0 {
        let queen = safe & safe.wrapping_neg();
        safe ^= queen;
        count += completions(all, columns | queen, (left | queen) << 1, (right | queen) >> 1);
    }
    count
}

/// Counts as the textbook does, asking of each column in turn whether it is safe.
pub(crate) fn each_column(size: u32) -> u64 {
    fn from_row(size: u32, row: u32, [columns, left, right]: [u32; 3]) -> u64 {
        if row == size {
            return 1;
        }
        let safe = (0..size).map(|column| 1 << column).filter(|queen| (columns | left | right) & queen == 0);
        safe.map(|queen| {
            from_row(size, row + 1, [columns | queen, (left | queen) << 1, (right | queen) >> 1])
        })
        .sum()
    }
    from_row(size, 0, [0; 3])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_baselines_give_the_known_counts() {
        for count in [mirrored, masks, each_column] {
            assert_eq!([1, 4, 7, 8, 9].map(count), [1, 2, 40, 92, 352]);
        }
    }
}
