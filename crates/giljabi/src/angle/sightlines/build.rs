//! Baking sightlines.

use alloc::vec::Vec;

use super::{CornerList, Fans, Landmarks, Sightlines};
use crate::angle::cone::Cone;
use crate::angle::plane::Plane;
use crate::angle::spot::Fine;
use crate::angle::sweep::{Horizon, Sweep};
use crate::geom::{Point, Pos};
use crate::map::View;
use crate::meter::Meter;

/// While baking, the lines that graze one corner alone are kept too, in up to this many times the memory limit.
const SCAFFOLDING: usize = 2;

impl Sightlines {
    /// `None` if the map allows no any-angle routes, or the index would pass `memory_limit` bytes.
    pub(crate) async fn build(view: View<'_>, meter: &mut Meter, memory_limit: usize) -> Option<Self> {
        let plane = Plane::of(view).ok()?;
        let (flips, corners) = survey(view, plane, meter).await;
        let fixed = plane.boards.memory_bytes() + size_of_val(&flips[..]) + corners.memory_bytes();
        let room = memory_limit
            .checked_sub(fixed.saturating_add(corners.len().saturating_mul(Landmarks::BYTES_A_CORNER)))?;
        // Lines are numbered in 32 bits.
        let room = room.min(i32::MAX as usize);

        meter.begin_phase(0.25);
        let (mut all, mut fans) = (Fans::new(), Fans::new());
        let (mut sweep, mut seen) = (Sweep::default(), Vec::new());
        for (done, &here) in corners.points.iter().enumerate() {
            for side in plane.corner(here).sides() {
                sweep.reset(here.into(), Horizon::NONE);
                sweep.look(Cone::whole(side));
                seen.clear();
                while !sweep.is_done() {
                    let work = sweep.advance::<true>(plane, |corner| {
                        let way = side.fold(Fine::from(corner) - here.into());
                        seen.extend(corners.number(corner).map(|number| (way, number)));
                    });
                    meter.spend(work as usize).await;
                }
                // Of several corners in line the nearest is enough, as the line may go straight on from there.
                seen.sort_unstable_by(|(a, _), (b, _)| {
                    0.cmp(&a.cross(*b)).then((a.u + a.v).cmp(&(b.u + b.v)))
                });
                seen.dedup_by(|(a, _), (b, _)| a.cross(*b) == 0);
                all.push(seen.iter().map(|&(_, end)| end));
                let grazes = |&&(way, end): &&(Fine, u32)| {
                    plane.corner(corners.at(end)).onward(side.fold(way)).is_some()
                };
                fans.push(seen.iter().filter(grazes).map(|&(_, end)| end));
                meter.spend(1 + 4 * seen.len()).await;
            }
            if all.memory_bytes() > room * SCAFFOLDING {
                return None;
            }
            meter.report(done, corners.len());
        }
        if fans.memory_bytes() > room {
            return None;
        }
        fans.ends.shrink_to_fit();

        meter.begin_phase(0.25);
        let landmarks = Landmarks::build(plane, &corners, &all, meter).await;
        Some(Self { boards: plane.boards.clone(), squeezes: plane.squeezes, flips, corners, fans, landmarks })
    }
}

/// The places at which the cells turn from blocked to open or back, and the corners.
async fn survey(view: View<'_>, plane: Plane<'_>, meter: &mut Meter) -> (Vec<u32>, CornerList) {
    let frame = view.frame;
    let mut flips = Vec::new();
    // Sorted as they come, since one sort of them all would be too long a piece of work.
    let mut found = alloc::collections::BTreeSet::new();
    for y in 0..frame.rows {
        for pos in (0..frame.columns).map(|x| Pos { x, y }) {
            let is_open = view.is_open(pos);
            if is_open != (flips.len() % 2 == 1) {
                flips.push(frame.index(pos) as u32);
            }
            if is_open {
                // A corner has an open cell above it, to the left or to the right.
                let Point { u, v } = frame.point(pos);
                let below = [u, u + 1].into_iter().map(|u| Point { u, v: v + 1 });
                found.extend(
                    below.filter(|&vertex| plane.is_corner(vertex)).map(|vertex| (vertex.v, vertex.u)),
                );
            }
            meter.spend(1).await;
        }
    }
    if flips.len() % 2 == 1 {
        flips.push(frame.cell_count() as u32);
    }
    let mut corners = CornerList::default();
    for (v, u) in found {
        corners.push(Point { u, v });
        meter.spend(1).await;
    }
    (flips, corners)
}
