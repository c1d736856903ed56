//! From a route of cells to the point that a body makes for: the furthest of the next few that it can walk straight to.

use glam::Vec2;

use super::body::{Body, Progress, Route, SETTLING_TIME};
use super::ground::{Ground, Passage};
use crate::field::Flow;
use crate::geom::Pos;

const LOOKAHEAD: usize = 8;
/// In steps. A body that stays in one cell looks again this often, and one that waits for a route more often.
const AIM_LIFE: u8 = 16;
pub(crate) const WAIT: u8 = 4;

/// The cells that a body can walk along from the first.
struct Stretch {
    cells: [Pos; LOOKAHEAD + 1],
    last: usize,
    then: Beyond,
}

#[derive(Clone, Copy, PartialEq)]
enum Beyond {
    More,
    Hop(Pos),
    Shut,
    End,
}

impl Stretch {
    #[inline]
    fn new(chart: &Ground<'_>, first: Pos, mut onward: impl Iterator<Item = Pos>) -> Self {
        let mut stretch = Self { cells: [first; _], last: 0, then: Beyond::More };
        while stretch.last < LOOKAHEAD && stretch.then == Beyond::More {
            match onward.next().map(|next| (next, chart.passage(stretch.cells[stretch.last], next))) {
                None => stretch.then = Beyond::End,
                Some((_, Passage::Shut)) => stretch.then = Beyond::Shut,
                Some((next, Passage::Hop)) => stretch.then = Beyond::Hop(next),
                Some((next, Passage::Walk)) => {
                    stretch.last += 1;
                    stretch.cells[stretch.last] = next;
                }
            }
        }
        stretch
    }

    /// The index of a far cell that the body can walk straight to, over nothing dearer than the route crosses.
    fn furthest_in_line(&self, chart: &Ground<'_>, body: &Body) -> Option<usize> {
        let (from, here) = (body.position, chart.pos(body.position));
        let width = 0.9 * chart.clearance(body.build.radius);
        let mut index = self.last;
        while index > 1 {
            let to = chart.middle(self.cells[index]);
            let crossed = self.cells[..=index].iter().chain([&here]).map(|&pos| chart.view.price(pos));
            let dearest = if chart.view.layer.uniform { 0 } else { crossed.max().unwrap_or(0) };
            let side = (to - from).normalize_or_zero().perp() * width;
            if chart.is_clear(from + side, to + side, dearest)
                && chart.is_clear(from - side, to - side, dearest)
            {
                return Some(index);
            }
            index /= 2;
        }
        let is_in_line = |&index: &usize| chart.is_clear(from, chart.middle(self.cells[index]), u64::MAX);
        if here == self.cells[0] { Some(index) } else { (0..=self.last).rev().find(is_in_line) }
    }
}

impl Body {
    /// Gets it out from under a new building, and wakes it beside one. Returns its cell, unless it is buried.
    #[inline]
    pub(super) fn find_footing(&mut self, ground: &Ground<'_>) -> Option<Pos> {
        let mut pos = ground.pos(self.position);
        if !ground.view.is_open(pos) {
            let Some(open) = ground.nearest_open(self.position) else {
                self.finish(Progress::Buried);
                (self.velocity, self.restless) = (Vec2::ZERO, 0.0);
                return None;
            };
            self.put_in(ground, open);
            pos = open;
        }
        if self.progress == Progress::Buried {
            self.progress = Progress::Idle;
        }
        if self.is_resting() && ground.around(pos).0 != self.around {
            self.restless = SETTLING_TIME;
        }
        self.around = ground.around(pos).0;
        Some(pos)
    }

    /// Moves it to another cell. It keeps some of its offset, so that several do not land on one spot.
    fn put_in(&mut self, ground: &Ground<'_>, pos: Pos) {
        let offset = self.position - ground.middle(ground.pos(self.position));
        self.position = ground.middle(pos) + offset * (1.0 - 2.0 * ground.clearance(self.build.radius));
        (self.aim.point, self.aim.life, self.restless) = (self.position, 0, SETTLING_TIME);
    }

    /// Brings its aim up to date. It reads its route on `chart`, which is the ground as its side knows it.
    #[inline]
    pub(super) fn steer<'a>(
        &mut self,
        ground: &Ground<'_>,
        pos: Pos,
        guides: impl FnOnce(&Self) -> (Ground<'a>, Option<&'a Flow>),
    ) {
        let index = ground.view.frame.index(pos) as u32;
        let is_reached = !self.aim.is_last && self.position.distance_squared(self.aim.point) < 0.04;
        if self.aim.life > 0 && self.aim.chosen_in == index && !is_reached {
            self.aim.life -= 1;
            return;
        }
        (self.aim.chosen_in, self.aim.life, self.aim.pace) = (index, AIM_LIFE, ground.pace(pos));
        if let Route::Point(point) = self.route {
            (self.aim.point, self.aim.is_last) = (point, true);
        } else {
            let (chart, shared) = guides(self);
            self.read_route(ground, &chart, pos, shared);
        }
    }

    fn read_route(&mut self, ground: &Ground<'_>, chart: &Ground<'_>, here: Pos, shared: Option<&Flow>) {
        let frame = chart.view.frame;
        let stretch = match (&self.route, shared) {
            (Route::Path(cursor), _) if cursor.path().frame == *frame => {
                let onward = cursor.remaining().map(|cell| frame.pos_unchecked(cell));
                Stretch::new(chart, frame.pos_unchecked(cursor.position()), onward)
            }
            (Route::Field(field), _) if field.flow.frame == *frame => {
                Stretch::new(chart, here, field.flow.onward(here))
            }
            (Route::Shared(_), Some(flow)) => Stretch::new(chart, here, flow.onward(here)),
            (Route::Shared(_), None) => return self.wait(Progress::Moving),
            _ => return self.wait(Progress::Blocked),
        };
        let Some(far) = stretch.furthest_in_line(chart, self) else { return self.wait(Progress::Blocked) };
        let end = frame.cell(stretch.cells[stretch.last]);
        if matches!(&self.route, Route::Field(field) if stretch.then == Beyond::End && field.cost_from(end).is_some())
        {
            self.goal = Some(end);
        }
        let is_cut = stretch.then == Beyond::Shut
            || stretch.then == Beyond::End && self.goal.is_some_and(|goal| goal != end);
        self.progress = if is_cut { Progress::Blocked } else { Progress::Moving };
        self.aim.point = chart.middle(stretch.cells[far]);
        self.aim.is_last = far == stretch.last && matches!(stretch.then, Beyond::End | Beyond::Shut);

        let distance =
            |&index: &usize| chart.middle(stretch.cells[index]).distance_squared(self.position).to_bits();
        let mut passed = (0..=far).min_by_key(distance).unwrap_or(0);
        if let Beyond::Hop(exit) = stretch.then
            && here == stretch.cells[stretch.last]
        {
            if ground.passage(here, exit) == Passage::Shut {
                return self.wait(Progress::Blocked);
            }
            self.put_in(ground, exit);
            passed = stretch.last + 1;
        }
        if let Route::Path(cursor) = &mut self.route {
            for _ in 0..passed {
                cursor.advance();
            }
        }
    }

    fn wait(&mut self, progress: Progress) {
        (self.aim.point, self.aim.is_last, self.aim.life) = (self.position, true, WAIT - 1);
        self.progress = progress;
    }

    /// Whether the rest of its route can be walked on `chart`, and how many cells it took to tell.
    pub(crate) fn check_route(&self, chart: &Ground<'_>, shared: Option<&Flow>) -> (bool, u64) {
        fn check(chart: &Ground<'_>, mut from: Pos, mut onward: impl Iterator<Item = Pos>) -> (bool, u64) {
            let mut cells = 0;
            let is_open = onward.all(|to| {
                cells += 1;
                chart.passage(core::mem::replace(&mut from, to), to) != Passage::Shut
            });
            (is_open, cells)
        }
        let (frame, here) = (chart.view.frame, chart.pos(self.position));
        match (&self.route, shared) {
            (Route::Path(cursor), _) => {
                let onward = cursor.remaining().map(|cell| frame.pos_unchecked(cell));
                check(chart, frame.pos_unchecked(cursor.position()), onward)
            }
            (Route::Shared(_), Some(flow)) => check(chart, here, flow.onward(here)),
            _ => (true, 0),
        }
    }
}
