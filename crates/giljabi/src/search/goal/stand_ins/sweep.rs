//! Finding the cells closest to many goals, in one pass over the chunks of the map.

use super::Ground;
use super::candidates::Candidates;
use crate::budget::Budget;
use crate::geom::{Frame, Pos};
use crate::map::areas::{Areas, CHUNK};
use crate::search::goal::goal_tree::GoalTree;

/// What is asked next of the present chunk.
#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    /// Does it hold a region that the unit can reach?
    #[default]
    Regions,
    /// Is it close enough to a goal?
    Distance,
    /// Which of its cells, from this one on, are both?
    Cells { next: i32 },
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sweep {
    stage: Stage,
    /// The top-left position of the present chunk.
    corner: Pos,
    tree: GoalTree,
}

impl Sweep {
    pub(super) fn least_work(frame: &Frame) -> u64 {
        frame.cell_count() as u64 / (CHUNK * CHUNK) as u64
    }

    pub(super) fn reset(&mut self) {
        (self.stage, self.corner) = (Stage::Regions, Pos::default());
        self.tree.clear();
    }

    /// `None` if the budget ran out.
    pub(super) fn advance(
        &mut self,
        ground: Ground<'_>,
        candidates: &mut Candidates,
        budget: &mut Budget,
    ) -> Option<()> {
        let Ground { view, goals, reach, .. } = ground;
        let frame = view.frame;
        while self.corner.y < frame.rows {
            let (chunk, bound) = (Areas::chunk_window(frame, self.corner), candidates.bound());
            let next_stage = match self.stage {
                Stage::Regions => {
                    budget.take_unit().then_some(())?;
                    let mut looked_at = 0;
                    let mut regions =
                        view.layer.areas.ids_in_chunk(frame, self.corner).inspect(|_| looked_at += 1);
                    let is_reachable = regions.any(|id| reach.contains(id));
                    drop(regions);
                    budget.spend(looked_at / 2);
                    is_reachable.then_some(Stage::Distance)
                }
                Stage::Distance => {
                    let quadrance =
                        self.tree.quadrance(view, goals, frame.window_extent(chunk), bound, budget)?;
                    (quadrance <= bound).then_some(Stage::Cells { next: 0 })
                }
                Stage::Cells { next } => {
                    let pos = Pos { x: self.corner.x + next % CHUNK, y: self.corner.y + next / CHUNK };
                    if chunk.contains(pos)
                        && frame.holds(pos)
                        && reach.admits_end(pos)
                        && !ground.is_sealed(pos)
                    {
                        let quadrance = self.tree.quadrance(view, goals, frame.extent(pos), bound, budget)?;
                        if quadrance <= bound {
                            candidates.add(quadrance, pos);
                        }
                    } else {
                        budget.take_unit().then_some(())?;
                    }
                    (next + 1 < CHUNK * CHUNK).then_some(Stage::Cells { next: next + 1 })
                }
            };
            self.stage = next_stage.unwrap_or_default();
            if next_stage.is_none() {
                let Pos { x, y } = self.corner;
                self.corner = if x + CHUNK < frame.columns {
                    Pos { x: x + CHUNK, y }
                } else {
                    Pos { x: 0, y: y + CHUNK }
                };
            }
        }
        Some(())
    }
}
