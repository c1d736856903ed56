//! From a route of cells to the point that a body walks towards: the furthest one that it can reach in a straight line.
//!
//! A body tries the cells 2, 4, 8 and more steps ahead until one is hidden, and then halves the interval. It looks
//! again when it has walked half of the way to the corner that hides the rest. So the work for each cell walked is
//! about constant, however long the straight lines are.

use alloc::vec::Vec;

use glam::Vec2;

use super::body::{Aim, Body, Ending, Presence, Progress, Target, Way, news};
use super::{Guide, Pace};
use crate::cost::SIDE;
use crate::crowd::geometry::{Ground, Passage, Spot};
use crate::geom::Pos;

/// How many cells of its way a body reads, if the way has a target and if it has none.
const FAR_HORIZON: usize = 1024;
const NEAR_HORIZON: usize = 8;
/// How often it halves the interval between a cell that it sees and one that it does not.
const HALVINGS: u32 = 4;
/// In cells, the least that it walks between two looks.
pub(super) const SHORTEST_LIFE: f32 = 0.3;
/// A line may cost this much more than the cells that it replaces. Without it, rounding would refuse equal lines.
const COST_TOLERANCE: f32 = 1.03;
/// In cells, how far a line stays from the end of an edge that costs more, as a body does not keep exactly to its line.
const EDGE_BERTH: f32 = 0.2;
/// The room that a body has, in cells, while it feels its way from cell to cell.
pub(super) const GROPING: f32 = 0.01;
/// How far back along its route a body looks, when it has been pushed out of sight of the cells ahead.
const STEPS_BACK: [u32; 5] = [0, 2, 4, 8, 16];

/// A point on a body's way, and the cost of getting there from the first.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    spot: Spot,
    cost: f32,
    /// From the first, by the way round a wrapped map that the steps take. It is zero on other maps.
    way: Vec2,
}

/// What follows the last of the steps that have been read.
#[derive(Clone, Copy, PartialEq)]
enum Beyond {
    More,
    Jump(Pos),
    Shut,
    End,
}

/// The part of a way that a body can walk along without a jump. It is read only as far as it is needed.
struct Stretch<'a, Cells> {
    chart: &'a Ground<'a>,
    steps: &'a mut Vec<Step>,
    onward: Cells,
    target: Option<Spot>,
    then: Beyond,
}

/// What a body has chosen to walk towards.
struct Choice {
    index: usize,
    spot: Spot,
    /// The distance to the corner at which it can next turn.
    room: f32,
}

impl<'a, Cells: Iterator<Item = Pos>> Stretch<'a, Cells> {
    fn new(
        chart: &'a Ground<'a>,
        steps: &'a mut Vec<Step>,
        first: Pos,
        onward: Cells,
        target: Option<Spot>,
    ) -> Self {
        steps.clear();
        steps.reserve(FAR_HORIZON + 2);
        steps.push(Step { spot: Spot::centre(first), cost: 0.0, way: Vec2::ZERO });
        let then = if chart.view.is_open(first) { Beyond::More } else { Beyond::Shut };
        Self { chart, steps, onward, target, then }
    }

    /// Reads up to the step `index`, and returns the index of the last step if there are fewer.
    fn read(&mut self, index: usize) -> usize {
        let (view, space) = (self.chart.view, self.chart.space);
        while self.steps.len() <= index && self.then == Beyond::More {
            let last = self.steps[self.steps.len() - 1];
            let next = self.onward.next().map(|next| (next, self.chart.passage(last.spot.cell, next)));
            let (mut fixed, mut extra) = (None, 0.0);
            let spot = match next {
                Some((next, Passage::Walk(dir))) => {
                    if view.has_edges() {
                        (fixed, extra) = self.chart.toll(last.spot.cell, dir, next);
                    }
                    Some(Spot::centre(next))
                }
                Some((next, Passage::Jump)) => self.end(Beyond::Jump(next), None),
                Some((_, Passage::Shut)) => self.end(Beyond::Shut, None),
                None => self.end(Beyond::End, self.target),
            };
            self.steps.extend(spot.map(|spot| {
                // Half of a step lies in each of its cells.
                let price = || (view.price(last.spot.cell) + view.price(spot.cell)) as f32 / 2.0;
                let cost = if view.layer.uniform {
                    0.0
                } else {
                    fixed.unwrap_or_else(price) * space.between(last.spot, spot).length()
                };
                let way = if view.frame.wraps() { space.between(last.spot, spot) } else { Vec2::ZERO };
                Step { spot, cost: last.cost + cost + extra, way: last.way + way }
            }));
        }
        index.min(self.steps.len() - 1)
    }

    fn end(&mut self, then: Beyond, last: Option<Spot>) -> Option<Spot> {
        self.then = then;
        last
    }

    fn is_last(&self, index: usize) -> bool {
        index == self.steps.len() - 1 && self.then != Beyond::More
    }

    fn choose(&mut self, body: &Body, horizon: usize, avoided: &[u32]) -> Option<Choice> {
        let (chart, here) = (self.chart, body.spot);
        let clearance = chart.grazing(body.agent.radius);
        let price = chart.view.price(here.cell).max(chart.view.price(self.steps[0].spot.cell)) as f32;
        let to_first = chart.space.between(here, self.steps[0].spot);
        let head_start = price * (to_first.length() + 0.1);
        let sees = |step: Step| {
            let way = chart.space.between(here, step.spot);
            // A line the other way round a wrapped map would lead it out of sight of its route.
            if chart.view.frame.wraps() && way.distance_squared(to_first + step.way) > 0.25 {
                return Err(way.length());
            }
            let mut cost = chart.line(here, way, clearance, avoided)?;
            if chart.view.has_edges() {
                let aside = way.normalize_or_zero().perp() * EDGE_BERTH;
                let beside =
                    [aside, -aside].map(|aside| chart.line(here.plus(aside), way - aside / 2.0, 0.0, &[]));
                cost = beside.into_iter().flatten().fold(cost, f32::max);
            }
            let is_cheap = chart.view.layer.uniform || cost <= (head_start + step.cost) * COST_TOLERANCE;
            // Nothing tells where the expensive ground begins, so it looks again soon.
            if is_cheap { Ok(()) } else { Err(way.length() / 4.0) }
        };

        let (mut seen, mut hidden) = (None, None);
        let mut reach = if horizon == NEAR_HORIZON { NEAR_HORIZON / 2 } else { 2 };
        loop {
            let index = self.read(reach);
            match sees(self.steps[index]) {
                Ok(()) => (seen, hidden) = (Some(index), None),
                // One hidden cell may be behind a small rock, so it tries one more.
                Err(_) if hidden.is_some() => break,
                Err(distance) => hidden = Some((index, distance)),
            }
            if self.is_last(index) || reach >= horizon {
                break;
            }
            reach *= 2;
        }
        for _ in 0..if horizon == NEAR_HORIZON { 1 } else { HALVINGS } {
            let low = seen.unwrap_or(0);
            let Some(middle) = hidden.map(|(high, _)| (low + high) / 2).filter(|&middle| middle > low) else {
                break;
            };
            match sees(self.steps[middle]) {
                Ok(()) => seen = Some(middle),
                Err(distance) => hidden = Some((middle, distance)),
            }
        }
        let Some(index) = seen else { return self.grope(here) };
        let spot = self.steps[index].spot;
        let distance = chart.space.between(here, spot).length();
        Some(Choice { index, spot, room: hidden.map_or(distance, |(_, corner)| corner.min(distance)) })
    }

    /// Chooses among the first steps, for a body that must brush a wall or cross expensive ground to reach any.
    fn grope(&mut self, here: Spot) -> Option<Choice> {
        let (chart, next) = (self.chart, self.read(1));
        let [first, second] = [0, next].map(|index| self.steps[index].spot);
        let side = match chart.passage(first.cell, second.cell) {
            Passage::Walk(dir) if here.cell == first.cell && !chart.space.is_face(dir) => {
                chart.side_cell(first.cell, dir)
            }
            _ => None,
        };
        // The end of a route is no help to a body that cannot see its target from there.
        let is_spent = next == 1
            && self.is_last(1)
            && self.then == Beyond::End
            && here.cell == first.cell
            && !chart.is_well_clear(first, second, &[]);
        // A target in the second cell comes before the centre of that cell, so that the body brakes and arrives.
        let third = self.read(2);
        let target = Some(self.steps[third].spot).filter(|spot| spot.cell == second.cell);
        let choices = [
            (third, target),
            (next, Some(second)),
            (0, side.map(Spot::centre)),
            (0, Some(first).filter(|_| !is_spent)),
        ];
        let mut choices = choices
            .into_iter()
            .filter_map(|(index, spot)| Some(Choice { index, spot: spot?, room: GROPING }));
        let safe = choices.clone().find(|choice| chart.is_well_clear(here, choice.spot, &[]));
        safe.or_else(|| choices.find(|choice| chart.is_clear(here, choice.spot)))
    }

    /// The index of the step nearest to `here`, up to `last`. The target is no cell of the route, so it is left out.
    fn nearest(&self, here: Spot, last: usize) -> usize {
        let ends_at_target = self.is_last(last) && self.then == Beyond::End && self.target.is_some();
        let distance = |&index: &usize| {
            self.chart.space.between(here, self.steps[index].spot).length_squared().to_bits()
        };
        (0..=last - usize::from(ends_at_target)).min_by_key(distance).unwrap_or(0)
    }
}

/// The result of reading a way.
struct Reading {
    choice: Choice,
    /// The index of the step that the body has come to.
    passed: usize,
    then: Beyond,
    is_last: bool,
    last_cell: Pos,
}

impl<Cells: Iterator<Item = Pos>> Stretch<'_, Cells> {
    fn survey(mut self, body: &Body, horizon: usize, avoided: &[u32], is_route: bool) -> Option<Reading> {
        let choice = self.choose(body, horizon, avoided)?;
        self.read(choice.index + 1);
        Some(Reading {
            passed: if is_route { self.nearest(body.spot, choice.index) } else { 0 },
            then: self.then,
            is_last: self.is_last(choice.index),
            last_cell: self.steps[self.steps.len() - 1].spot.cell,
            choice,
        })
    }
}

impl Body {
    /// Chooses its aim again. It reads its way on the map that its side knows, and `ground` is the real one.
    pub(super) fn look(&mut self, ground: &Ground<'_>, guide: Guide<'_>, pace: Pace, steps: &mut Vec<Step>) {
        let chart = &Ground::new(guide.map, ground.space, self.agent.class).unwrap_or(*ground);
        let (here, frame) = (self.spot.cell, chart.view.frame);
        let target = self.target.map(|target| target.spot);
        let horizon = if target.is_some() { FAR_HORIZON } else { NEAR_HORIZON };
        if self.keeps_to_target(chart) {
            return;
        }
        let mut start = 0;
        let reading = match (&self.way, guide.flow) {
            (Way::Route(route, passed), _) if route.frame == *frame => {
                STEPS_BACK.into_iter().find_map(|back| {
                    start = passed.saturating_sub(back) as usize;
                    let (&first, onward) = route.cells.get(start..)?.split_first()?;
                    // It does not go back through a link.
                    let mut retraced = route.cells.get(start..=*passed as usize)?.windows(2);
                    retraced
                        .all(|pair| matches!(chart.passage(pair[0], pair[1]), Passage::Walk(_)))
                        .then_some(())?;
                    let stretch = Stretch::new(chart, steps, first, onward.iter().copied(), target);
                    stretch
                        .survey(self, horizon, &route.avoided, true)
                        .filter(|reading| back == 0 || reading.choice.room != GROPING)
                })
            }
            (Way::Field(field), _) if field.flow.frame == *frame => {
                Stretch::new(chart, steps, here, field.flow.onward(here), None).survey(
                    self,
                    horizon,
                    &[],
                    false,
                )
            }
            (Way::Shared(_), Some(flow)) => {
                Stretch::new(chart, steps, here, flow.onward(here), target).survey(self, horizon, &[], false)
            }
            (Way::Straight | Way::Unplanned | Way::Shared(_), _) => return self.look_straight(chart),
            _ => None,
        };
        let Some(Reading { choice, mut passed, then, is_last, last_cell }) = reading else {
            self.aim = Aim::wait(self.spot, SHORTEST_LIFE);
            self.progress = Progress::Blocked;
            return;
        };

        self.progress = if then == Beyond::Shut { Progress::Blocked } else { Progress::Moving };
        let is_end = is_last && then == Beyond::End;
        self.aim = Aim {
            spot: choice.spot,
            is_last: is_end,
            life: (choice.room / 2.0).max(SHORTEST_LIFE),
            room: choice.room,
        };
        if let (Way::Field(field), Beyond::End) = (&self.way, then) {
            // It may have been pushed to where another goal of the field is nearer.
            match field.cost_from(frame.place(last_cell)) {
                Some(_) => self.target = Some(Target::gather(chart.space, Spot::centre(last_cell))),
                None => (self.progress, self.aim.is_last) = (Progress::Blocked, false),
            }
        }
        if let Beyond::Jump(exit) = then
            && here == last_cell
            && self.enter_jump(ground, exit, pace)
        {
            passed = steps.len();
        }
        if let Way::Route(_, index) = &mut self.way {
            *index = (start + passed) as u32;
        }
    }

    /// Has a body that aims at its target go on, as long as it sees it. A place in a formation lies beyond the end of
    /// the route, so a body that chose again could turn back to the route at any swamp or corner, and do so for ever.
    fn keeps_to_target(&mut self, chart: &Ground<'_>) -> bool {
        let is_aim = |target: &Target| self.aim.is_last && self.aim.spot == target.spot;
        let (Some(target), Way::Route(..) | Way::Shared(_)) = (self.target.filter(is_aim), &self.way) else {
            return false;
        };
        let avoided = if let Way::Route(route, _) = &self.way { &route.avoided[..] } else { &[] };
        let sees_it = chart.space.floor(self.spot) == chart.space.floor(target.spot)
            && chart.is_well_clear(self.spot, target.spot, avoided);
        if sees_it {
            let distance = chart.space.between(self.spot, target.spot).length();
            self.aim.life = (self.aim.room.min(distance) / 2.0).max(SHORTEST_LIFE);
        }
        sees_it
    }

    fn look_straight(&mut self, chart: &Ground<'_>) {
        let Some(target) = self.target else {
            self.aim = Aim::wait(self.spot, SHORTEST_LIFE);
            return;
        };
        let way = chart.space.between(self.spot, target.spot);
        let short_of = if let Ending::Approach(distance) = target.ending { distance } else { 0.0 };
        let needed = way.clamp_length_max((way.length() - short_of).max(0.0));
        if matches!(self.way, Way::Straight) && chart.line(self.spot, needed, 0.0, &[]).is_err() {
            self.progress = Progress::Blocked;
        }
        self.aim_straight(way.length());
        if matches!(self.way, Way::Shared(_)) {
            // Nothing tells it when its flow has been built, so it looks again soon.
            self.aim.life = SHORTEST_LIFE;
        }
    }

    /// Aims at its target, which is `distance` away.
    pub(crate) fn aim_straight(&mut self, distance: f32) {
        let Some(target) = self.target else { return };
        self.aim = Aim { spot: target.spot, is_last: true, life: distance.max(1.0), room: distance };
    }

    /// Starts through a link, or between two walls that touch at a corner. Returns false if the way is shut.
    fn enter_jump(&mut self, ground: &Ground<'_>, exit: Pos, pace: Pace) -> bool {
        let here = self.spot.cell;
        let Some(cost) = ground.view.move_cost(here, exit) else {
            self.aim = Aim::wait(Spot::centre(exit), 0.0);
            (self.progress, self.news) = (Progress::Blocked, self.news | news::LINK_SHUT);
            return false;
        };
        if ground.view.hops(here, false).any(|hop| hop.far == exit) {
            let seconds = cost as f32 / SIDE as f32 / (self.agent.speed * pace.reference(ground)).max(1e-6);
            (self.presence, self.news) = (Presence::InLink(exit, seconds), self.news | news::ENTERED_LINK);
        } else {
            self.jump_to(ground, exit);
        }
        true
    }
}
