//! `peers proximity`: every point's neighbours, each frame, while all the points move.

use std::num::NonZeroU32;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Instant;

use anyhow::Result;
use giljabi::sense::Proximity;
use kiddo::{ImmutableKdTree, SquaredEuclidean};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rstar::RTree;

use crate::race::{Contender, Pass, race};
use crate::report::{print_table, row};

type Point = [f32; 2];

/// Points lie on a lattice this fine, and no two are exactly [`RADIUS`] apart, so that all contenders must agree
/// however they round and whether or not they count the rim.
const STEP: f32 = 1.0 / 64.0;
const RADIUS: f32 = 4.0 + 1.0 / 65536.0;
const FRAMES: usize = 4;

#[derive(clap::Args)]
pub(crate) struct Options {
    /// Points, spread evenly over a square
    #[arg(long, default_value = "100000")]
    points: NonZeroU32,
    /// The mean number of neighbours of a point
    #[arg(long, default_value = "10")]
    neighbours: NonZeroU32,
    /// Rounds for each contender
    #[arg(long, default_value = "5")]
    rounds: NonZeroU32,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let scene = Scene::new(options);
    let mut contenders = Vec::from(ours(&scene)?);
    contenders.extend([4, 8, 12].map(|cell_size| flat_spatial(&scene, cell_size)));
    contenders.extend(trees(&scene));

    let scores = race(contenders, None)?;
    let millis = |at: usize| scores[at].micros_a_query * f64::from(options.points.get()) / 1e3;
    let rows = Vec::from_iter(
        (0..scores.len()).map(|at| row(&scores[at].name, [millis(at), millis(at) / millis(0)])),
    );
    let caption = format!("All neighbours of {} moving points:", options.points);
    print_table(&caption, &["", "ms a frame", "× ours"], &rows);
    Ok(())
}

struct Scene {
    frames: Vec<Vec<Point>>,
    rounds: u32,
}

impl Scene {
    fn new(options: &Options) -> Self {
        let mut rng = Pcg32::seed_from_u64(1);
        let discs = options.points.get() as f32 / options.neighbours.get() as f32;
        let side = (RADIUS * (std::f32::consts::PI * discs).sqrt() / STEP) as i32;
        let mut vector = |low, high| [(); 2].map(|()| rng.random_range(low..=high) as f32 * STEP);
        let units = Vec::from_iter((0..options.points.get()).map(|_| (vector(0, side), vector(-8, 8))));
        let at = |time: f32| units.iter().map(|([x, y], [u, v])| [x + u * time, y + v * time]).collect();
        // There and back, so that one round leads smoothly into the next.
        let frames = (0..FRAMES).map(|frame| at(frame.min(FRAMES - frame) as f32)).collect();
        Self { frames, rounds: options.rounds.get() }
    }

    /// `frame` brings its index up to date, and adds to each point's count the points in range, itself included.
    fn contender<'a>(
        &'a self,
        name: &str,
        mut frame: impl FnMut(&[Point], &mut [u32]) -> Result<()> + 'a,
    ) -> Contender<'a> {
        Contender::new(name, self.rounds, move || {
            let mut counts = vec![0; self.frames[0].len()];
            let began = Instant::now();
            self.frames.iter().try_for_each(|points| frame(points, &mut counts))?;
            let time = began.elapsed() / FRAMES as u32;
            Ok(Pass { time, lengths: counts.into_iter().map(f64::from).collect() })
        })
    }
}

fn ours(scene: &Scene) -> Result<[Contender<'_>; 2]> {
    let (mut by_pairs, mut by_points) = (Proximity::new(RADIUS)?, Proximity::new(RADIUS)?);
    let pairs = scene.contender("giljabi, pairs", move |points, counts| {
        by_pairs.rebuild(points.iter().copied())?;
        counts.iter_mut().for_each(|count| *count += 1);
        Ok(by_pairs.pairs(RADIUS, |a, b| {
            counts[a] += 1;
            counts[b] += 1;
        })?)
    });
    let within = scene.contender("giljabi, a query for each point", move |points, counts| {
        by_points.rebuild(points.iter().copied())?;
        for (&point, count) in points.iter().zip(counts) {
            *count += by_points.within(point, RADIUS)?.count() as u32;
        }
        Ok(())
    });
    Ok([pairs, within])
}

/// Moves its points instead of rebuilding, and counts through its visitor with no branch.
fn flat_spatial(scene: &Scene, cell_size: i32) -> Contender<'_> {
    let mut grid = flat_spatial::Grid::new(cell_size);
    let handles = Vec::from_iter(scene.frames[0].iter().map(|&point| grid.insert(point, ())));
    scene.contender(&format!("flat_spatial, cells of {cell_size}"), move |points, counts| {
        handles.iter().zip(points).for_each(|(&handle, &point)| grid.set_position(handle, point));
        grid.maintain();
        for (&[x, y], count) in points.iter().zip(counts) {
            grid.query_visitor([x - RADIUS, y - RADIUS], [x + RADIUS, y + RADIUS], |(_, [u, v])| {
                *count += u32::from((u - x) * (u - x) + (v - y) * (v - y) <= RADIUS * RADIUS);
            });
        }
        Ok(())
    })
}

fn trees(scene: &Scene) -> [Contender<'_>; 3] {
    const SQUARED: f32 = RADIUS * RADIUS;
    let joined = scene.contender("kiddo, a join of two trees", |points, counts| {
        let tree = ImmutableKdTree::new_from_slice(points)?;
        // A tree can be neither cloned nor joined with itself.
        let twin = ImmutableKdTree::new_from_slice(points)?;
        let join = tree.query_tree(&twin).within::<SquaredEuclidean<f32>>(SQUARED).without_distances();
        // The visitor must be `Sync`. With one thread, a load and a store are as cheap as a plain addition.
        let shared = Vec::from_iter(counts.iter().copied().map(AtomicU32::new));
        join.for_each(|pair| {
            let count = &shared[pair.left_item as usize];
            count.store(count.load(Relaxed) + 1, Relaxed);
        });
        counts.iter_mut().zip(shared).for_each(|(count, total)| *count = total.into_inner());
        Ok(())
    });
    let kiddo = scene.contender("kiddo, a query for each point", |points, counts| {
        let tree = ImmutableKdTree::new_from_slice(points)?;
        for (point, count) in points.iter().zip(counts) {
            tree.query(point).within::<SquaredEuclidean<f32>>(SQUARED).unsorted().visit(|_| *count += 1);
        }
        Ok(())
    });
    let rstar = scene.contender("rstar", |points, counts| {
        let tree = RTree::bulk_load(points.to_vec());
        for (&point, count) in points.iter().zip(counts) {
            *count += tree.locate_within_distance(point, SQUARED).count() as u32;
        }
        Ok(())
    });
    [joined, kiddo, rstar]
}
