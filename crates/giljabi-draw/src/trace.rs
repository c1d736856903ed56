//! A search, recorded from its events.

use giljabi::{Cell, Event, EventKind, Spot};

/// A record of the events of one search. With it, a [`Scene`](crate::Scene) can show any moment of that search.
///
/// ```
/// use giljabi::{Algorithm, Budget, Finder, Map, Query};
/// use giljabi_draw::Trace;
/// let map: Map = "...\n##.\n...".parse()?;
/// let (mut finder, mut trace) = (Finder::new(), Trace::new());
/// finder.start(&map, &Query::new((0, 0), (0, 2)).algorithm(Algorithm::AStar))?;
/// finder.step_observed(&map, &mut Budget::unlimited(), |event| trace.record(event))?;
/// assert_eq!(trace.expanded() as u64, finder.expanded());
/// # Ok::<(), giljabi::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub(crate) cells: Visits<Cell>,
    pub(crate) corners: Visits<Spot>,
    /// How many nodes were opened from a parent that is not next to them, and how many in all.
    leaps: usize,
    opened: usize,
}

impl Trace {
    /// Creates an empty trace.
    pub fn new() -> Self {
        Self::default()
    }

    /// Records an event of a [`Finder`](giljabi::Finder).
    pub fn record(&mut self, event: Event) {
        if let (EventKind::Opened, Some(parent)) = (event.kind, event.parent) {
            // A diagonal of a staggered map spans two lines.
            self.leaps +=
                usize::from(parent.x.abs_diff(event.node.x).max(parent.y.abs_diff(event.node.y)) > 2);
            self.opened += 1;
        }
        self.cells.see(event);
    }

    /// Records an event of an [`AngleFinder`](giljabi::AngleFinder).
    pub fn record_corner(&mut self, event: Event<Spot>) {
        self.corners.see(event);
    }

    /// Returns the number of nodes that the search expanded.
    pub fn expanded(&self) -> usize {
        self.cells.expansions.len() + self.corners.expansions.len()
    }

    pub(crate) fn has_cells(&self) -> bool {
        !self.cells.visits.is_empty()
    }

    /// Whether the nodes are scattered, as in jump and any-angle searches, and do not spread from cell to cell.
    pub(crate) fn is_leaping(&self) -> bool {
        !self.corners.visits.is_empty() || 4 * self.leaps > self.opened
    }
}

/// A node as it was opened or expanded. It is small, because a search of a large map has millions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Visit<Node> {
    pub(crate) node: Node,
    /// The node itself for a start.
    pub(crate) parent: Node,
    pub(crate) floor: u16,
    pub(crate) g: f32,
    pub(crate) h: f32,
    /// Which expansion this was, from 1, or 0 if the node was only opened.
    pub(crate) order: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Visits<Node> {
    visits: Vec<Visit<Node>>,
    /// Where each expansion is in `visits`.
    expansions: Vec<usize>,
}

impl<Node> Default for Visits<Node> {
    fn default() -> Self {
        Self { visits: Vec::new(), expansions: Vec::new() }
    }
}

impl<Node: Copy> Visits<Node> {
    fn see(&mut self, Event { kind, node, parent, g, h, floor, .. }: Event<Node>) {
        let order = match kind {
            EventKind::Opened => 0,
            EventKind::Expanded => {
                self.expansions.push(self.visits.len());
                self.expansions.len() as u32
            }
            _ => return,
        };
        let (g, h) = (g.to_f64() as f32, h.to_f64() as f32);
        self.visits.push(Visit { node, parent: parent.unwrap_or(node), floor, g, h, order });
    }

    /// The same as [`Visits::until`], on one floor.
    pub(crate) fn on_floor(&self, expansions: usize, floor: u16) -> impl Iterator<Item = &Visit<Node>> {
        self.until(expansions).iter().filter(move |visit| visit.floor == floor)
    }

    /// All that happened before the expansion that follows so many.
    pub(crate) fn until(&self, expansions: usize) -> &[Visit<Node>] {
        &self.visits[..self.expansions.get(expansions).copied().unwrap_or(self.visits.len())]
    }
}
