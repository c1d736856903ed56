//! Baking a map, with a progress bar.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use giljabi::{Bake, BakeOptions, Baker, Budget, ClassId, Freshness, Map};

use crate::options::Search;
use crate::output::note;
use crate::progress::Progress;

/// Bakes the default class and attaches the bake, which it returns with the time that it took.
pub(crate) fn bake(map: &mut Map, any_angle: bool, memory_limit: Option<u64>) -> Result<(Bake, Duration)> {
    const BETWEEN_REPORTS: Duration = Duration::from_millis(50);
    let options = memory_limit.into_iter().fold(BakeOptions::default(), BakeOptions::memory_limit);
    let clock = Instant::now();
    let mut baker = Baker::new(map, if any_angle { options.any_angle() } else { options })?;
    let (mut progress, mut shown) = (Progress::new(Some(100), "baked"), 0);
    let bake = loop {
        if let Some(bake) = baker.step(&mut Budget::time(BETWEEN_REPORTS)).context("cannot bake")? {
            break bake;
        }
        let percent = (100.0 * baker.progress()) as usize;
        progress.advance(percent - std::mem::replace(&mut shown, percent));
    };
    let time = clock.elapsed();
    drop(progress);
    if any_angle && !bake.has_any_angle() {
        note(
            "the bake has no any-angle index: the map allows no such paths, or it would pass the memory limit",
        );
    }
    map.attach(bake.clone())?;
    Ok((bake, time))
}

/// Obeys `--bake`, unless the map came with the bake that the search needs.
pub(crate) fn prepare(mut map: Map, search: &Search) -> Result<Map> {
    let whole =
        map.attached(ClassId::DEFAULT).filter(|bake| map.freshness(bake.class()) == Some(Freshness::Whole));
    if search.bake && !whole.is_some_and(|bake| bake.has_any_angle() || !search.is_any_angle()) {
        bake(&mut map, search.is_any_angle(), None)?;
    }
    Ok(map)
}
