//! A k-d tree over fixed points, stored as one permutation: each range's middle entry splits it.

use alloc::vec::Vec;

#[derive(Clone, Debug, Default)]
pub(super) struct PointTree {
    pub(super) points: Vec<[f32; 2]>,
    order: Vec<u32>,
}

pub(super) fn squared_distance(a: [f32; 2], b: [f32; 2]) -> f64 {
    let [dx, dy] = [0, 1].map(|axis| f64::from(a[axis]) - f64::from(b[axis]));
    dx * dx + dy * dy
}

impl PointTree {
    pub(super) fn new(points: Vec<[f32; 2]>) -> Self {
        fn split(points: &[[f32; 2]], order: &mut [u32], axis: usize) {
            if order.len() > 1 {
                let by_axis =
                    |a: &u32, b: &u32| points[*a as usize][axis].total_cmp(&points[*b as usize][axis]);
                let (before, _, after) = order.select_nth_unstable_by(order.len() / 2, by_axis);
                split(points, before, 1 - axis);
                split(points, after, 1 - axis);
            }
        }
        let mut order: Vec<u32> = (0..points.len() as u32).collect();
        split(&points, &mut order, 0);
        Self { points, order }
    }

    /// The index of the nearest point; of several, the lowest.
    pub(super) fn nearest(&self, to: [f32; 2]) -> Option<u32> {
        let mut best = None;
        self.visit(&self.order, 0, to, &mut best);
        best.map(|(_, index)| index)
    }

    fn visit(&self, order: &[u32], axis: usize, to: [f32; 2], best: &mut Option<(f64, u32)>) {
        let middle = order.len() / 2;
        let Some(&index) = order.get(middle) else { return };
        let point = self.points[index as usize];
        let candidate = (squared_distance(point, to), index);
        if best.is_none_or(|best| candidate < best) {
            *best = Some(candidate);
        }
        let past = f64::from(to[axis]) - f64::from(point[axis]);
        let (before, after) = (&order[..middle], &order[middle + 1..]);
        let (near, far) = if past < 0.0 { (before, after) } else { (after, before) };
        self.visit(near, 1 - axis, to, best);
        if best.is_some_and(|(distance, _)| past * past <= distance) {
            self.visit(far, 1 - axis, to, best);
        }
    }
}
