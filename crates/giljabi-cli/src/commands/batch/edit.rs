//! The lines of `batch` input that change the map.

use anyhow::Result;
use giljabi::{Cost, Edge, Link, Map, Tiles};

use crate::coordinates::Coordinates;
use crate::ends::inside;

pub(super) enum Edit {
    Stamp {
        at: Coordinates,
        tiles: Tiles,
    },
    /// With no cost, the link is removed.
    Link {
        ends: [Coordinates; 2],
        cost: Option<Cost>,
    },
    /// With no cost, the edge is closed.
    Edge {
        ends: [Coordinates; 2],
        cost: Option<Cost>,
    },
}

impl Edit {
    /// Changes nothing if it fails.
    pub(super) fn apply(&self, map: &mut Map) -> Result<()> {
        match *self {
            Self::Stamp { at, ref tiles } => map.stamp(at.checked(map.floors())?, tiles)?,
            Self::Link { ends: [entry, exit], cost } => {
                // Removing a link twice is harmless, but a cell outside the map is a mistake.
                let (entry, exit) = (inside(map, entry)?, inside(map, exit)?);
                match cost {
                    Some(cost) => map.add_links([Link::new(entry, exit, cost)])?,
                    None => drop(map.remove_link(entry, exit)),
                }
            }
            Self::Edge { ends: [from, to], cost } => {
                let edge = Edge::new(inside(map, from)?, inside(map, to)?);
                // A saved map may have an edge for the default class alone, which would go before the new one. Cells that
                // are not neighbours have no edge to lose.
                map.remove_edge(from, to);
                map.add_edges([cost.map_or(edge.closed(), |cost| edge.extra_cost(cost))])?;
            }
        }
        Ok(())
    }
}
