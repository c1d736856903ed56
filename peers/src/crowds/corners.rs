//! Shortest routes round a scene's walls, from a visibility graph. They give the ideal lengths, and they guide ORCA,
//! which finds no routes itself.

use dodgy_2d::Vec2;

use super::scenes::{Scene, Unit};

/// The way to one unit's goal, from anywhere.
pub(super) struct Guide {
    /// The least and the greatest corner of each wall.
    walls: Vec<[Vec2; 2]>,
    /// The goal and the corners, each with its distance to the goal, nearest first.
    nodes: Vec<(Vec2, f32)>,
}

impl Guide {
    /// The route turns at points that are `berth` from the walls along both axes, and comes no nearer than `margin`.
    pub(super) fn new(scene: &Scene, unit: &Unit, berth: f32, margin: f32) -> Self {
        let grown = |by: f32| {
            scene.walls.iter().map(move |wall| {
                let [x, y, width, height] = wall.map(f32::from);
                [Vec2::new(x, y) - by, Vec2::new(x + width, y + height) + by]
            })
        };
        let size = Vec2::from(scene.size.map(f32::from));
        let corners =
            grown(berth).flat_map(|[low, high]| [low, high, low.with_x(high.x), low.with_y(high.y)]);
        let inside = corners.filter(|corner| corner.cmpgt(Vec2::ZERO).all() && corner.cmplt(size).all());
        let mut open = Vec::from_iter(inside.map(|corner| (corner, f32::INFINITY)).chain([(unit.goal, 0.0)]));
        let mut guide = Self { walls: grown(margin).collect(), nodes: Vec::new() };
        // Dijkstra's algorithm.
        while let Some(nearest) = (0..open.len()).min_by(|&a, &b| open[a].1.total_cmp(&open[b].1)) {
            let (point, left) = open.swap_remove(nearest);
            for (other, its_left) in open.iter_mut().filter(|(other, _)| guide.sees(point, *other)) {
                *its_left = its_left.min(left + point.distance(*other));
            }
            guide.nodes.push((point, left));
        }
        guide
    }

    /// The point to walk towards, and the length of the whole route. A point that it stands on is passed over.
    pub(super) fn next(&self, from: Vec2) -> (Vec2, f32) {
        let mut best = (self.nodes[0].0, f32::INFINITY);
        for &(point, left) in &self.nodes {
            let distance = from.distance(point);
            if left + distance < best.1 && (left == 0.0 || distance > 0.1) && self.sees(from, point) {
                best = (point, left + distance);
            }
        }
        best
    }

    fn sees(&self, from: Vec2, to: Vec2) -> bool {
        let slowness = (to - from).recip();
        self.walls.iter().all(|&[low, high]| {
            let (a, b) = ((low - from) * slowness, (high - from) * slowness);
            a.min(b).max_element().max(0.0) >= a.max(b).min_element().min(1.0)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ideal_route_turns_at_the_corners() {
        let scene = &super::super::scenes::all()[0];
        let (unit, start) = (&scene.units[0], Vec2::new(3.5, 3.5));
        let corners = [
            start,
            (20.0, 20.0).into(),
            (22.0, 20.0).into(),
            (38.0, 10.0).into(),
            (40.0, 10.0).into(),
            unit.goal,
        ];
        let length: f32 = corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let (next, found) = Guide::new(scene, unit, 0.001, 0.0).next(start);
        assert!(
            next.distance(corners[1]) < 0.01 && (found - length).abs() < 0.01,
            "{found} against {length}"
        );
    }
}
