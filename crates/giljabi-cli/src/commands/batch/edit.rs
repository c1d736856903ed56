//! Applying the lines of `batch` input that change the map.

use anyhow::Result;
use giljabi::{Edge, Link, Map};

use super::request::Edit;
use crate::ends::inside;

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
