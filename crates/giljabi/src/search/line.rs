//! Walking the shortest line across open ground, to see whether it is clear.

use crate::budget::Budget;
use crate::geom::{Dir, Frame, Point, Pos};
use crate::map::View;
use crate::map::bits::Bits;
use crate::map::boards::Boards;

/// How a quick way to a path has gone. After a failure, a slower way takes over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Attempt {
    /// The budget ran out.
    Pending,
    Succeeded,
    Failed,
}

/// Two straight legs that meet at an elbow.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Line {
    at: Point,
    elbow: Point,
    goal: Point,
}

impl Line {
    /// The most cells tested between two looks at the budget.
    const STRIDE: i32 = 128;
    const CELLS_PER_UNIT: u64 = 4;

    pub(crate) fn new(at: Point, elbow: Point, goal: Point) -> Self {
        Self { at, elbow, goal }
    }

    pub(crate) fn length(&self, view: View<'_>) -> u64 {
        let leg = |from: Point, to: Point| {
            let (dir, steps) = from.line_to(to);
            view.step_length(dir) * steps as u64
        };
        leg(self.at, self.elbow) + leg(self.elbow, self.goal)
    }

    /// The last point to which the line is known to be clear.
    pub(crate) fn reached(&self) -> Point {
        self.at
    }

    /// The direction and length of what is left of the present leg.
    fn leg(&mut self) -> Option<(Dir, i32)> {
        if self.at == self.elbow {
            self.elbow = self.goal;
        }
        (self.at != self.elbow).then(|| self.at.line_to(self.elbow))
    }

    /// Whether a few words of the boards show a wall on the last leg, which for most blocked lines saves the walk.
    #[inline]
    pub(crate) fn ends_behind_a_wall(&self, boards: &Boards) -> bool {
        let (back, length) = self.goal.line_to(self.elbow);
        let (board, length) = (boards.along(back), (length as usize).min(4 * Bits::WORD));
        let first = board.bit(self.goal) + 1;
        let is_blocked = |done: usize| {
            (board.open_word(first + done).trailing_ones() as usize) < (length - done).min(Bits::WORD)
        };
        !back.is_diagonal() && (0..length).step_by(Bits::WORD).any(is_blocked)
    }

    /// Succeeds if `allows` is true of every step, given its two ends. If there are `boards`, they alone judge the
    /// steps across sides.
    #[inline]
    pub(crate) fn walk(
        &mut self,
        frame: &Frame,
        boards: Option<&Boards>,
        budget: &mut Budget,
        allows: impl Fn(Pos, Dir, Pos) -> bool,
    ) -> Attempt {
        while let Some((dir, length)) = self.leg() {
            if budget.is_spent() {
                return Attempt::Pending;
            }
            if let Some(board) = boards.filter(|_| !dir.is_diagonal()).map(|boards| boards.along(dir)) {
                let wanted = length.min(Bits::WORD as i32);
                let clear = wanted.min(board.open_word(board.bit(self.at) + 1).trailing_ones() as i32);
                budget.spend(1);
                self.at = self.at.moved(dir, clear);
                if clear < wanted {
                    return Attempt::Failed;
                }
                continue;
            }
            let wanted = length.min(Self::STRIDE);
            let mut pos = frame.pos_of(self.at);
            let is_clear = |_: &i32| {
                let from = pos;
                pos = frame.ahead(from, dir);
                // Among shifted rows the line can leave the map, and must not come back in by wrapping.
                frame.whole().contains(pos) && allows(from, dir, pos)
            };
            let clear = (0..wanted).take_while(is_clear).count() as i32;
            budget.spend(1 + clear as u64 / Self::CELLS_PER_UNIT);
            self.at = self.at.moved(dir, clear);
            if clear < wanted {
                return Attempt::Failed;
            }
        }
        Attempt::Succeeded
    }
}

/// The points after the first.
impl Iterator for Line {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        self.at = self.at.moved(self.leg()?.0, 1);
        Some(self.at)
    }
}
