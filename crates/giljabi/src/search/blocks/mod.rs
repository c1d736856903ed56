//! Block search: A* over blocks of 16×16 cells, each relaxed as a whole by vector instructions.
//!
//! The idea of searching by blocks is from Block A*, by Yap, Burch, Holte and Schaeffer. One `kernel` serves paths,
//! ranges, fields and landmarks, on every layout. Terrain, unit size, avoided cells and overlays only change the
//! `costs` that it loads. A block with edges has a cost for each direction, and takes `directed` passes.
//! Links and wrapped edges are `hops`, which are followed after a block has been relaxed.

mod block_search;
mod costs;
mod descent;
mod directed;
mod events;
mod ground;
mod guide;
mod hops;
mod kernel;
mod landmarks;
mod pass;
mod path;
mod rules;
mod scale;
mod store;
mod tile;
mod transpose;
mod ways;

use fearless_simd::Level;

pub(crate) use block_search::{BlockSearch, Step};
pub(crate) use costs::Costs;
pub(crate) use descent::{Descent, link_to};
pub(crate) use ground::Ground;
pub(crate) use guide::Guide;
pub(crate) use kernel::Kernel;
pub(crate) use landmarks::Landmarks;
pub(crate) use pass::Direction;
pub(crate) use path::{BlockPath, Ending, Request};
pub(crate) use scale::Scale;
pub(crate) use store::BlockId;
pub(crate) use tile::UNREACHED;
pub(crate) use ways::{NO_WAY, WORK_FOR_WAYS, Ways};

/// These make a unit of work take about as long as it does in A*.
const WORK_A_VISIT: u64 = 24;
const WORK_A_PASS: u64 = 8;

/// The best instruction set that is known to be there. Only the time taken depends on it.
fn simd_level() -> Level {
    Level::try_detect().unwrap_or(Level::baseline())
}

#[cfg(all(test, target_arch = "x86_64", feature = "std"))]
mod tests {
    use alloc::vec::Vec;

    use fearless_simd::Simd;
    use rand::{Rng, SeedableRng};

    use super::*;
    use crate::geom::Pos;
    use crate::{Budget, Class, ClassId, Layout, Map, Moves, Stagger, Terrain, Tiles};

    /// Every distance and way of a search over the whole map, and its work.
    fn spread(map: &Map, direction: Direction, level: Level) -> (Vec<(tile::Tile, Ways)>, u64) {
        let (view, mut budget) = (map.view(ClassId::DEFAULT).unwrap(), Budget::unlimited());
        let (ground, mut search) = (Ground::bare(view), BlockSearch::default());
        search.level = level;
        search.reset(Kernel { rule: view.layer.rule, scale: Scale::FINE, direction });
        (0..20)
            .map(|x| Pos { x, y: 20 })
            .filter(|&pos| view.is_open(pos))
            .for_each(|pos| search.seed(view, pos));
        while !matches!(search.step(ground, &Guide::default(), &mut budget), Step::Finished) {}
        let ids = 0..search.block_count() as BlockId;
        (ids.map(|id| (search.tile(id).clone(), search.ways(ground, id))).collect(), budget.spent())
    }

    #[test]
    fn every_instruction_set_gives_the_same_distances_with_the_same_work() {
        let (best, mut rng) = (simd_level(), rand_pcg::Pcg32::seed_from_u64(1));
        let levels = [Some(best), best.as_avx2().map(Simd::level), best.as_sse4_2().map(Simd::level)];
        let squares = Moves::ALL.iter().map(|&moves| (Layout::Square, moves));
        for (layout, moves) in squares.chain([(Layout::Hex(Stagger::EvenRows), Moves::Eight)]) {
            let tiles = Tiles::new(50, 40, (0..2000).map(|_| Terrain::new(rng.random_range(0..6))).collect())
                .unwrap();
            let class = Class::new().moves(moves).cost(Terrain::new(3), 40);
            let map = Map::builder(tiles).layout(layout).class(class).build().unwrap();
            for direction in [Direction::Forward, Direction::Backward] {
                let expected = spread(&map, direction, Level::baseline());
                assert!(expected.0.len() >= 12);
                levels
                    .into_iter()
                    .flatten()
                    .for_each(|level| assert!(spread(&map, direction, level) == expected, "{level:?}"));
            }
        }
    }
}
