//! Pulling a route tight, so that it bends only where a corner is in the way.
//!
//! Loops are cut out first. Then, from each end in turn, the longest stretch that a clear line can replace is
//! found by doubling and halving, and replaced.

use alloc::vec::Vec;

use crate::budget::Budget;
use crate::geom::Point;
use crate::search::engine::{NO_NODE, Node, NodeId, Spread, Table};
use crate::search::expand::General;
use crate::search::line::{Attempt, Line};

const PASSES: u8 = 2;

/// The search for how far back along the route a line can reach from its last point.
#[derive(Clone, Copy, Debug)]
struct Pull {
    /// A stretch that `line` replaces, and a longer one that nothing does.
    good: usize,
    line: Line,
    bad: usize,
    doubling: bool,
    /// The stretch being tested, whether with the elbow on the other side, and how far the test has come.
    trial: usize,
    flipped: bool,
    probe: Line,
}

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    /// Reading the chain of nodes back from this one.
    Gather(NodeId),
    #[default]
    Anchor,
    Pull(Pull),
    Lay(Line),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tightener {
    stage: Stage,
    first: NodeId,
    passes: u8,
    /// A pass takes points off the end of `route` and puts them on `tight`, which reverses them. When all is done
    /// the start is last.
    pub(super) route: Vec<Point>,
    tight: Vec<Point>,
    /// Where in `route` each point was last put.
    places: Table,
}

impl Tightener {
    pub(super) fn begin(&mut self, first: NodeId, end: NodeId) {
        (self.stage, self.first, self.passes) = (Stage::Gather(end), first, 0);
        self.route.clear();
        self.tight.clear();
        self.places.clear();
    }

    /// Returns whether the route is tight.
    pub(super) fn advance(&mut self, space: General<'_>, nodes: &[Node], budget: &mut Budget) -> bool {
        let frame = space.view.frame;
        while self.passes < PASSES {
            if budget.is_spent() {
                return false;
            }
            self.stage = match self.stage {
                Stage::Gather(NO_NODE) => Stage::Anchor,
                Stage::Gather(id) => {
                    let node = &nodes[id as usize];
                    self.gather(frame.point(node.key.pos()));
                    Stage::Gather(if id == self.first { NO_NODE } else { node.parent })
                }
                Stage::Anchor => self.anchor(space),
                Stage::Pull(mut pull) => {
                    let allows = |from, dir, _| space.avoid.steps(space.view, from).contains(dir);
                    let attempt = pull.probe.walk(frame, None, budget, allows);
                    if attempt == Attempt::Pending {
                        self.stage = Stage::Pull(pull);
                        return false;
                    }
                    self.judge(space, pull, attempt == Attempt::Succeeded)
                }
                Stage::Lay(mut line) => line.next().map_or(Stage::Anchor, |point| {
                    self.tight.push(point);
                    Stage::Lay(line)
                }),
            };
            budget.spend(1);
        }
        true
    }

    fn gather(&mut self, point: Point) {
        let place = self.places.entry(point.into(), Spread::Patches);
        if self.route.get(*place as usize) == Some(&point) {
            self.route.truncate(*place as usize);
        }
        *place = self.route.len() as u32;
        self.route.push(point);
    }

    fn anchor(&mut self, space: General<'_>) -> Stage {
        let rest = self.route.len() - 1;
        if self.tight.is_empty() {
            self.tight.push(self.route[rest]);
        }
        if rest == 0 {
            core::mem::swap(&mut self.route, &mut self.tight);
            self.tight.clear();
            self.passes += 1;
            return Stage::Anchor;
        }
        // The whole of the rest is tried first: when the way to the end is open, nothing else matters.
        let (line, probe) = (self.line(space, 1, false), self.line(space, rest, false));
        Stage::Pull(Pull { good: 1, line, bad: rest + 1, doubling: true, trial: rest, flipped: false, probe })
    }

    fn judge(&mut self, space: General<'_>, mut pull: Pull, is_clear: bool) -> Stage {
        if is_clear {
            (pull.good, pull.line) = (pull.trial, self.line(space, pull.trial, pull.flipped));
        } else if pull.flipped {
            pull.doubling &= pull.trial == self.route.len() - 1;
            pull.bad = pull.trial;
        } else {
            return Stage::Pull(Pull { flipped: true, probe: self.line(space, pull.trial, true), ..pull });
        }
        if pull.good + 1 >= pull.bad {
            self.route.truncate(self.route.len() - pull.good);
            return Stage::Lay(pull.line);
        }
        let trial =
            if pull.doubling { (2 * pull.good).min(pull.bad - 1) } else { pull.good.midpoint(pull.bad) };
        Stage::Pull(Pull { trial, flipped: false, probe: self.line(space, trial, false), ..pull })
    }

    /// The line from the route's last point to the one `stretch` before it.
    fn line(&self, space: General<'_>, stretch: usize, flipped: bool) -> Line {
        let (rule, last) = (space.view.layer.rule, self.route.len() - 1);
        let (from, to) = (self.route[last], self.route[last - stretch]);
        Line::new(from, if flipped { rule.elbow(to, from) } else { rule.elbow(from, to) }, to)
    }
}
