//! Moving discs over a map at a fixed time step.
//!
//! A step has four parts. Each body chooses its aim (`steer`). Each close pair reacts to the other (`meeting`), and each
//! body chooses its velocity (`bypass`). The sub-steps move the bodies (`integrate`) and keep them apart (`collision`).
//! Last, each body notes whether it has arrived or is held up (`arrival`, `gathering`).

mod arrival;
mod body;
mod bypass;
mod collision;
mod delay;
mod disc;
mod gathering;
mod index;
mod integrate;
mod meeting;
mod route;
mod steer;

use alloc::vec::Vec;

pub use body::{Body, Progress};
pub(crate) use body::{Ending, Presence, SETTLING_TIME, SPEED_LIMIT, Stance, Target, Way, news};
pub(crate) use bypass::kind;
use collision::{Contact, Move};
use disc::Disc;
use gathering::Gatherings;
pub(crate) use gathering::PACKING;
pub(crate) use index::Index;
use integrate::Particle;
use meeting::Meetings;
pub(crate) use route::Route;
use steer::Step;

use super::agent::{Alliances, check};
use super::geometry::{Ground, Grounds, Space};
use crate::cache::prefetch_ahead;
use crate::error::Result;
use crate::field::Flow;

use crate::map::Map;
use crate::stored::stored;

/// What a body steers by: the map that its side knows, and its flow if it shares one.
#[derive(Clone, Copy)]
pub(crate) struct Guide<'a> {
    pub(crate) map: &'a Map,
    pub(crate) flow: Option<&'a Flow>,
}

/// The cost of the terrain on which bodies have their top speed, or `None` for the cheapest terrain on the map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace(pub(crate) Option<u16>);

stored!(struct Pace { 0 });

impl Pace {
    #[inline]
    pub(crate) fn reference(self, ground: &Ground<'_>) -> f32 {
        self.0.unwrap_or(ground.view.layer.cheapest).into()
    }

    /// The factor on the speed of a body that is in an open cell.
    #[inline]
    pub(crate) fn at(self, ground: &Ground<'_>, body: &Body) -> f32 {
        let (layer, cell) = (ground.view.layer, body.spot.cell);
        if ground.view.has_edges() {
            // It pays for an edge in the cell before it.
            let way = ground.space.between(body.spot, body.aim.spot);
            let way = if matches!(body.way, Way::Velocity(_) | Way::Point(_)) { body.velocity } else { way };
            return self.reference(ground)
                / (ground.price_along(cell, way) + ground.extra_ahead(body.spot, way));
        }
        self.reference(ground)
            / if layer.uniform { layer.cheapest.into() } else { ground.view.price(cell) as f32 }
    }
}

/// The settings of motion, and the memory for a step.
#[derive(Clone, Debug)]
pub(crate) struct Solver {
    pub(crate) time_step: f32,
    pub(crate) substeps: u8,
    pub(crate) pace: Pace,
    pub(crate) alliances: Alliances,
    /// Of the bodies as the step begins.
    pub(crate) index: Index,
    /// The bodies that have news, or whose way has ended, in the last step.
    pub(crate) changed: Vec<u32>,
    discs: Vec<Disc>,
    meetings: Meetings,
    particles: Vec<Particle>,
    moves: Vec<Move>,
    /// The contacts of friends that touch in this sub-step, or nearly do.
    tight: Vec<Contact>,
    steps: Vec<Step>,
    gatherings: Gatherings,
}

impl Solver {
    pub(crate) fn new(time_step: f32, substeps: u8, pace: Pace) -> Result<Self> {
        check("a time step", time_step, 1e-3..=1.0, "from 0.001 to 1")?;
        Ok(Self {
            time_step,
            substeps,
            pace,
            alliances: Alliances::default(),
            index: Index::new()?,
            changed: Vec::new(),
            discs: Vec::new(),
            meetings: Meetings::default(),
            particles: Vec::new(),
            moves: Vec::new(),
            tight: Vec::new(),
            steps: Vec::new(),
            gatherings: Gatherings::default(),
        })
    }

    pub(crate) fn set_substeps(&mut self, substeps: u8) -> Result<()> {
        check("the number of sub-steps", substeps.into(), 1.0..=64.0, "from 1 to 64")?;
        self.substeps = substeps;
        Ok(())
    }

    /// Advances every body by one time step. The index is of these bodies, the map has their classes, and each body
    /// that is on the map is in an open cell.
    pub(crate) fn advance<'a>(
        &mut self,
        map: &Map,
        space: &Space,
        bodies: &mut [Body],
        guides: impl Fn(&Body) -> Guide<'a>,
    ) -> Result<()> {
        let mut grounds = Grounds::new(map, space)?;
        let substep = self.time_step / f32::from(self.substeps);
        self.discs.clear();
        self.particles.clear();
        self.meetings.reset(bodies.len());
        self.changed.clear();
        self.changed.reserve(2 * bodies.len());
        for place in 0..bodies.len() {
            prefetch_ahead(bodies, place);
            let body = &mut bodies[place];
            let ground = grounds.of(body.agent.class);
            body.previous = body.position;
            if body.presence == Presence::OnMap {
                body.notice_walls(ground);
                if body.is_under_way() && body.needs_to_look(space) {
                    body.look(ground, guides(body), self.pace, &mut self.steps);
                }
            } else {
                body.wait_in_link(ground, self.time_step);
            }
            let disc = Disc::of(body, ground, self.pace, self.time_step);
            self.meetings.is_awake.push(disc.restless > 0);
            self.particles.push(Particle::of(body, &disc, substep));
            self.discs.push(disc);
        }
        self.meetings.meet(&self.index, space, &mut self.discs, self.alliances, self.time_step)?;
        self.integrate(&mut grounds, bodies);
        self.gatherings.admit(&mut grounds, bodies, &self.discs, &mut self.changed);
        Ok(())
    }
}

impl Body {
    /// Wakes it if a wall has been built beside it.
    #[inline]
    fn notice_walls(&mut self, ground: &Ground<'_>) {
        let around = ground.around(self.spot.cell).0;
        if self.is_resting() && around != self.around {
            self.restless = SETTLING_TIME;
        }
        self.around = around;
    }

    #[inline]
    fn needs_to_look(&self, space: &Space) -> bool {
        /// In cells: a body this near to its aim has reached it.
        const NEAR: f32 = 0.15;
        let has_reached =
            || !self.aim.is_last && space.between(self.spot, self.aim.spot).length_squared() < NEAR * NEAR;
        let is_waiting = self.progress == Progress::Blocked || self.aim.room == 0.0;
        !matches!(self.way, Way::Point(_) | Way::Velocity(_))
            && (self.aim.life <= 0.0 || !is_waiting && has_reached())
    }

    fn wait_in_link(&mut self, ground: &Ground<'_>, time_step: f32) {
        let Presence::InLink(exit, seconds) = &mut self.presence else { return };
        *seconds -= time_step;
        if *seconds <= 0.0 {
            let exit = *exit;
            if ground.view.is_open(exit) {
                self.jump_to(ground, exit);
            } else {
                // Its way goes on from the exit, so it needs another.
                let is_open = ground.view.is_open(self.spot.cell);
                self.presence = if is_open { Presence::OnMap } else { Presence::Covered };
                self.news |= news::COVERED * u8::from(!is_open);
                if self.is_under_way() {
                    (self.way, self.progress) = (Way::None, Progress::Blocked);
                }
            }
        }
    }
}
