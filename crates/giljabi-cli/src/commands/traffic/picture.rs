//! The animation of a solution.

use anyhow::Result;
use giljabi_draw::{Picture, Piece, Scene, Shade, Side, Stroke};

use super::instance::Instance;
use super::solution::Solution;
use crate::draw::Draw;

/// Each agent has a trail of this many steps, which shows the way that it goes.
const TRAIL: usize = 2;

/// With no more agents than this, a picture that does not move shows their whole paths.
const FEW_AGENTS: usize = 12;

pub(super) fn draw(draw: &Draw, title: &str, instance: &Instance, solution: &Solution) -> Result<()> {
    let agents = 0..instance.trips.len();
    let trail = if agents.len() <= FEW_AGENTS && !draw.is_animated() { usize::MAX } else { TRAIL };
    draw.film(solution.steps as usize, |step| {
        let cell = |agent| solution.cell(agent, step);
        let (done, away): (Vec<_>, Vec<_>) =
            agents.clone().partition(|&agent| cell(agent) == instance.trips[agent].to());
        let caption =
            format!("step {step}: {} on their goals (blue), {} on the way (orange)", done.len(), away.len());
        let goals = Scene::new(&instance.map).shade(Shade::Goal, instance.trips.iter().map(|trip| trip.to()));
        let trails = agents.clone().fold(goals, |scene, agent| {
            scene.walk(
                Stroke::Trail,
                (step.saturating_sub(trail)..=step).map(|step| solution.cell(agent, step)),
            )
        });
        let scene = trails
            .pieces_on(Piece::Unit(Side::Blue), done.into_iter().map(cell))
            .pieces_on(Piece::Unit(Side::Orange), away.into_iter().map(cell));
        Picture::new(title, scene).caption(caption)
    })
}
