//! An animation of a run.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use dodgy_2d::Vec2;
use giljabi_draw::{Format, Picture, Piece, Side};

use super::TIME_STEP;
use super::scenes::{Scene, Unit};

const MOST_FRAMES: usize = 60;

pub(super) fn write(folder: &Path, scene: &Scene, library: &str, frames: &[Vec<Vec2>]) -> Result<()> {
    let (map, last) = (scene.map()?, (frames.len() - 1).clamp(1, MOST_FRAMES));
    // Orange marks an enemy, or a friend who goes the other way.
    let way = |unit: &Unit| (unit.goal - unit.start).normalize_or_zero();
    let is_blue = |unit: &Unit| unit.side == 0 && way(unit).dot(way(&scene.units[0])) > 0.5;
    let film = Format::Gif.film(last, |frame| {
        let step = frame * (frames.len() - 1) / last;
        let mut drawing = giljabi_draw::Scene::new(&map);
        for side in [Side::Blue, Side::Orange] {
            let units = scene
                .units
                .iter()
                .zip(&frames[step])
                .filter(|(unit, _)| is_blue(unit) == (side == Side::Blue));
            drawing = drawing.pieces(Piece::Unit(side), units.map(|(unit, at)| (at.to_array(), unit.radius)));
        }
        let caption = format!("{:.1} s", step as f32 * TIME_STEP);
        Picture::new(format!("{}: {library}", scene.name), drawing).caption(caption).width(600)
    });
    let file = folder.join(format!("{}-{}.gif", scene.name, library.replace(' ', "")));
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&file, film))
        .with_context(|| file.display().to_string())
}
