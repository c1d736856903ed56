//! `--draw` for the commands that run a world.

use anyhow::Result;
use giljabi::world::{Event, Unit, World};
use giljabi_draw::{Picture, Piece, Reel, Scene, Side, Stroke};

use crate::draw::Draw;
use crate::troops;

/// A point and a radius.
type Place = ([f32; 2], f32);

/// Watches a world for its picture, and does nothing if none is wanted.
pub(crate) struct Recording<'a> {
    draw: &'a Draw,
    /// How each unit looks, by its number. The dead are not there to be asked.
    looks: Vec<Option<(Piece, Side, f32)>>,
    fallen: Vec<(Side, Place)>,
    reel: Reel<Shot>,
}

struct Shot {
    tick: u64,
    units: Vec<(Piece, Place)>,
    missiles: Vec<[[f32; 2]; 2]>,
    /// How many had fallen by then.
    fallen: usize,
}

impl<'a> Recording<'a> {
    pub(crate) fn new(draw: &'a Draw, world: &World, is_second: impl Fn(&Unit<'_>) -> bool) -> Self {
        let mut looks = Vec::new();
        for unit in world.units().filter(|_| draw.is_wanted()) {
            let (number, side) =
                (unit.id().index(), if is_second(&unit) { Side::Orange } else { Side::Blue });
            let piece = if unit.shoots() { Piece::Archer(side) } else { Piece::Unit(side) };
            looks.resize(looks.len().max(number + 1), None);
            looks[number] = Some((piece, side, unit.body().radius()));
        }
        Self { draw, looks, fallen: Vec::new(), reel: Reel::new() }
    }

    pub(crate) fn before_tick(&mut self, world: &World) {
        if self.draw.is_animated() {
            self.reel.offer(|| Shot::of(world, &self.looks, self.fallen.len()));
        }
    }

    pub(crate) fn after_tick(&mut self, events: &[Event]) {
        for event in events {
            if let Event::Died { unit, position, .. } = *event
                && let Some(&Some((_, side, radius))) = self.looks.get(unit.index())
            {
                self.fallen.push((side, (position, radius)));
            }
        }
    }

    /// Draws the units over `scene`.
    pub(crate) fn finish(self, world: &World, title: &str, scene: &Scene<'_>) -> Result<()> {
        let Self { draw, looks, fallen, reel } = self;
        let shots = reel.finish(Shot::of(world, &looks, fallen.len()));
        let mut pieces: Vec<_> = looks.iter().flatten().map(|look| look.0).collect();
        pieces.sort_unstable();
        pieces.dedup();
        let has_archers = pieces.iter().any(|piece| matches!(piece, Piece::Archer(_)));
        draw.film(shots.len() - 1, |step| {
            let shot = &shots[step];
            let mut scene = pieces.iter().fold(scene.clone(), |scene, &piece| {
                scene.pieces(piece, shot.units.iter().filter(|unit| unit.0 == piece).map(|unit| unit.1))
            });
            for &(side, place) in &fallen[..shot.fallen] {
                scene = scene.pieces(Piece::Fallen(side), [place]);
            }
            if has_archers {
                scene = scene.segments(Stroke::Missile, shot.missiles.iter().copied());
            }
            let counts = [(Side::Blue, "blue"), (Side::Orange, "orange")].map(|(side, name)| {
                let is_of_side = |piece: &Piece| [Piece::Unit(side), Piece::Archer(side)].contains(piece);
                let count = shot.units.iter().filter(|unit| is_of_side(&unit.0)).count();
                if pieces.iter().any(is_of_side) { format!(", {count} {name}") } else { String::new() }
            });
            Picture::new(title, scene).caption(troops::duration(shot.tick) + &counts.concat())
        })
    }
}

impl Shot {
    fn of(world: &World, looks: &[Option<(Piece, Side, f32)>], fallen: usize) -> Self {
        /// A missile is drawn as the way that it flew in this many seconds.
        const STREAK: f32 = 0.05;
        let units = world.units().filter_map(|unit| {
            let (piece, _, radius) = (*looks.get(unit.id().index())?)?;
            Some((piece, (unit.position(), radius)))
        });
        let missiles = world.missiles().iter().map(|missile| {
            let ([x, y], [dx, dy]) = (missile.position(), missile.velocity());
            [[x - dx * STREAK, y - dy * STREAK], [x, y]]
        });
        Self { tick: world.ticks(), units: units.collect(), missiles: missiles.collect(), fallen }
    }
}
