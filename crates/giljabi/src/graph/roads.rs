//! Road networks: numbered junctions and one-way roads.

use alloc::{vec, vec::Vec};
use core::fmt;

use super::point_tree::{PointTree, squared_distance};
use super::{Graph, Landmarks, Network};
use crate::cache::prefetch;
use crate::cost::Cost;
use crate::error::{Error, Result, check_count};
use crate::meter::{Meter, run_whole};

/// A one-way road between two junctions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Road {
    from: u32,
    to: u32,
    cost: Cost,
}

impl Road {
    /// Creates a one-way road from `from` to `to`.
    pub fn new(from: u32, to: u32, cost: impl Into<Cost>) -> Self {
        Self { from, to, cost: cost.into() }
    }

    /// Returns this road and a road in the opposite direction with the same cost.
    pub fn both_ways(self) -> [Self; 2] {
        [self, self.reversed()]
    }

    fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }
}

/// Where a road leads, and its cost. Packed, because a search waits mostly for these to be loaded.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
struct Onward(u32, Cost);

/// Each junction's roads, end to end.
#[derive(Clone, Debug)]
struct Adjacency {
    firsts: Vec<u32>,
    roads: Vec<Onward>,
}

impl Adjacency {
    fn new(junctions: u32, mut roads: Vec<Road>) -> Self {
        // Only the cheapest road between two junctions can matter, and none from a junction to itself.
        roads.retain(|road| road.from != road.to);
        roads.sort_unstable_by_key(|road| (road.from, road.to, road.cost));
        roads.dedup_by_key(|road| (road.from, road.to));
        let mut firsts = vec![0; junctions as usize + 1];
        roads.iter().for_each(|road| firsts[road.from as usize + 1] += 1);
        (1..firsts.len()).for_each(|junction| firsts[junction] += firsts[junction - 1]);
        Self { firsts, roads: roads.iter().map(|road| Onward(road.to, road.cost)).collect() }
    }

    #[inline(always)]
    fn prefetch(&self, junction: u32) {
        prefetch(self.roads.get(self.firsts[junction as usize] as usize));
    }

    #[inline]
    fn at(&self, junction: u32) -> &[Onward] {
        match self.firsts.get(junction as usize..) {
            Some(&[first, end, ..]) => &self.roads[first as usize..end as usize],
            _ => &[],
        }
    }
}

/// A road network: junctions numbered from 0, and roads between them. Search it with a
/// [`GraphFinder`](crate::GraphFinder).
///
/// ```
/// use giljabi::{Algorithm, GraphFinder, Road, Roads};
/// let roads = Roads::new(3, [Road::new(0, 1, 5), Road::new(1, 2, 5), Road::new(2, 0, 8)])?
///     .positions([[0.0, 0.0], [4.0, 3.0], [8.0, 0.0]])?;
/// let goal = roads.nearest_junction([7.0, 1.0]).unwrap();
/// let outcome = GraphFinder::new().find(&roads, 0, goal, Algorithm::Auto)?;
/// assert_eq!(outcome.path().unwrap().nodes(), [0, 1, 2]);
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone)]
pub struct Roads {
    outward: Adjacency,
    inward: Adjacency,
    positions: PointTree,
    /// The least that any road costs for each unit of its straight-line length, in raw fixed point.
    least_rate: f64,
    usual_cost: Cost,
    /// Empty until baked.
    landmarks: Landmarks,
}

impl Roads {
    /// The most junctions that a network may have.
    pub const MAX_JUNCTIONS: usize = 1 << 26;
    /// The most one-way roads that a network may have.
    pub const MAX_ROADS: usize = 1 << 28;

    /// Creates a network with this many junctions. A road may be listed twice, lead back to its own start, or
    /// cost nothing.
    ///
    /// # Errors
    /// A road refers to a junction that does not exist, or there are too many junctions or roads.
    pub fn new(junctions: u32, roads: impl IntoIterator<Item = Road>) -> Result<Self> {
        check_count("junctions", junctions as usize, Self::MAX_JUNCTIONS)?;
        let roads: Vec<Road> = roads.into_iter().take(Self::MAX_ROADS + 1).collect();
        check_count("roads", roads.len(), Self::MAX_ROADS)?;
        if let Some(junction) = roads.iter().map(|road| road.from.max(road.to)).find(|&end| end >= junctions)
        {
            return Err(Error::UnknownJunction { junction, count: junctions });
        }
        let total: u128 = roads.iter().map(|road| u128::from(road.cost.0)).sum();
        Ok(Self {
            usual_cost: Cost((total / roads.len().max(1) as u128) as u64),
            inward: Adjacency::new(junctions, roads.iter().map(|road| road.reversed()).collect()),
            outward: Adjacency::new(junctions, roads),
            positions: PointTree::default(),
            least_rate: 0.0,
            landmarks: Landmarks::default(),
        })
    }

    /// Gives each junction a position, on any scale. The A* heuristic and [`Roads::nearest_junction`] use the
    /// positions.
    ///
    /// The heuristic is the straight-line distance times the lowest cost per distance of any road. It is
    /// never too high, so A* finds a cheapest path whatever the costs are.
    ///
    /// # Errors
    /// The number of positions differs from the number of junctions, or a position is not finite.
    pub fn positions(mut self, positions: impl IntoIterator<Item = impl Into<[f32; 2]>>) -> Result<Self> {
        let points: Vec<[f32; 2]> = positions.into_iter().map(Into::into).collect();
        if points.len() != self.junction_count() as usize {
            return Err(Error::PositionCount { found: points.len(), count: self.junction_count() });
        }
        if let Some(&[x, y]) = points.iter().find(|point| !point.iter().all(|value| value.is_finite())) {
            return Err(Error::NotFinite { x, y });
        }
        let rates = (0..self.junction_count()).flat_map(|from| {
            let rate = |&Onward(to, cost): &Onward, from: u32| {
                cost.0 as f64 / libm::sqrt(squared_distance(points[from as usize], points[to as usize]))
            };
            self.outward.at(from).iter().map(move |road| rate(road, from))
        });
        let least = rates.filter(|rate| rate.is_finite()).reduce(f64::min).unwrap_or(0.0);
        // Shaved, so that rounding cannot lift an estimate above the true cost.
        self.least_rate = least * (1.0 - 1e-12);
        self.positions = PointTree::new(points);
        Ok(self)
    }

    /// Precomputes the distances to 32 landmarks, so that A* expands far fewer junctions.
    ///
    /// This uses 64 bytes for each junction, and takes about as long as 33 searches of the whole network.
    #[must_use]
    pub fn baked(mut self) -> Self {
        self.landmarks = run_whole(Landmarks::build(&self, usize::MAX, &mut Meter::default()));
        self
    }

    /// The number of junctions.
    pub fn junction_count(&self) -> u32 {
        self.outward.firsts.len() as u32 - 1
    }

    /// Returns the position of a junction, or `None` if the network has no positions or no such junction.
    pub fn position(&self, junction: u32) -> Option<[f32; 2]> {
        self.positions.points.get(junction as usize).copied()
    }

    /// The junction closest to a point, or `None` if the network has no positions or the point is not finite.
    pub fn nearest_junction(&self, point: impl Into<[f32; 2]>) -> Option<u32> {
        self.positions.nearest(Some(point.into()).filter(|[x, y]| x.is_finite() && y.is_finite())?)
    }
}

/// Every road counts both ways, which can only shorten distances.
impl Network for Roads {
    fn nodes(&self) -> usize {
        self.junction_count() as usize
    }

    fn edges(&self, node: u32, mut edge: impl FnMut(u32, u64)) {
        self.outward
            .at(node)
            .iter()
            .chain(self.inward.at(node))
            .for_each(|&Onward(to, cost)| edge(to, cost.0));
    }
}

impl Graph for Roads {
    type Node = u32;

    const REVERSIBLE: bool = true;
    const NUMBERING: Option<(fn(&u32) -> u32, fn(u32) -> u32)> =
        Some((|&junction| junction, |number| number));

    #[inline(always)]
    fn edges(&self, &from: &u32, mut edge: impl FnMut(u32, Cost)) {
        let roads = self.outward.at(from);
        if self.landmarks.count() > 0 {
            roads.iter().for_each(|&Onward(to, _)| self.landmarks.prefetch(to as usize));
        }
        for &Onward(to, cost) in roads {
            self.outward.prefetch(to);
            edge(to, cost);
        }
    }

    #[inline]
    fn edges_into(&self, &to: &u32, mut edge: impl FnMut(u32, Cost)) {
        self.inward.at(to).iter().for_each(|&Onward(from, cost)| edge(from, cost));
    }

    #[inline]
    fn estimate(&self, &from: &u32, &to: &u32) -> Cost {
        let ends = self.position(from).zip(self.position(to));
        let straight =
            ends.map_or(0, |(from, to)| (libm::sqrt(squared_distance(from, to)) * self.least_rate) as u64);
        let by_landmarks = if self.landmarks.count() > 0 {
            self.landmarks.bound(from as usize, &self.landmarks.distances(to as usize))
        } else {
            0
        };
        Cost(straight.max(by_landmarks)).min(Cost::MAX)
    }

    fn check(&self, &junction: &u32) -> Result<()> {
        if junction < self.junction_count() {
            Ok(())
        } else {
            Err(Error::UnknownJunction { junction, count: self.junction_count() })
        }
    }

    fn usual_cost(&self) -> Cost {
        self.usual_cost
    }
}

impl fmt::Debug for Roads {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Roads")
            .field("junctions", &self.junction_count())
            .field("roads", &self.outward.roads.len())
            .finish_non_exhaustive()
    }
}
