//! Which cells lie next to each other, and how many steps apart.

use super::{ClassId, Map, Rule};
use crate::cost::{Cost, SIDE};
use crate::error::Result;
use crate::geom::{Cell, DirSet, Metric, Place};

impl Map {
    /// Returns the cells that are one step from `cell` under the move rule of `class`. There are up to four,
    /// six or eight, including those across a wrapped edge.
    ///
    /// This ignores walls, edges and links. Use [`Map::moves_from`] to take them into account.
    ///
    /// ```
    /// use giljabi::{ClassId, Layout, Map, Stagger};
    /// let map = Map::builder("...\n.#.".parse()?).layout(Layout::Hex(Stagger::OddRows)).build()?;
    /// let around: Vec<_> = map.neighbours(ClassId::DEFAULT, (2, 0))?.collect();
    /// assert_eq!(around, [(2, 1), (1, 1), (1, 0)]);
    /// assert_eq!(map.distance(ClassId::DEFAULT, (0, 0), (2, 1))?, 3);
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    ///
    /// # Errors
    /// The cell is outside the map, or the class is unknown.
    #[doc(alias = "neighbors")]
    pub fn neighbours(
        &self,
        class: ClassId,
        cell: impl Into<Place>,
    ) -> Result<impl Iterator<Item = Cell> + Clone> {
        let (frame, dirs) = (self.frame, self.view(class)?.layer.rule.dirs());
        let pos = frame.pos(cell)?;
        Ok(dirs.filter_map(move |dir| {
            // Round a very small map, several steps lead to one cell.
            let to = frame.step(pos, dir).filter(|&to| to != pos)?;
            let mut earlier = DirSet(dirs.0 & (dir.bit() - 1));
            earlier.all(|dir| frame.step(pos, dir) != Some(to)).then(|| frame.cell(to))
        }))
    }

    /// Returns the destination and the cost of each step or link that a unit of `class` may take from `cell`.
    ///
    /// A blocked cell has no moves. A destination appears twice if two moves lead to it.
    ///
    /// ```
    /// use giljabi::{ClassId, Map};
    /// let map: Map = ".#\n3.".parse()?;
    /// let moves: Vec<_> = map.moves_from(ClassId::DEFAULT, (0, 0))?.collect();
    /// assert_eq!(moves, [((0, 1).into(), 3.into())]); // the diagonal would cut a corner
    /// # Ok::<(), giljabi::Error>(())
    /// ```
    ///
    /// # Errors
    /// The cell is outside the map, or the class is unknown.
    #[doc(alias = "successors")]
    pub fn moves_from(
        &self,
        class: ClassId,
        cell: impl Into<Place>,
    ) -> Result<impl Iterator<Item = (Cell, Cost)>> {
        Ok(self.moves_to_places(class, cell)?.map(|(to, cost)| (to.cell, cost)))
    }

    /// Works like [`Map::moves_from`], and gives the floor of each destination too.
    ///
    /// # Errors
    /// The cell is outside the map, or the class is unknown.
    pub fn moves_to_places(
        &self,
        class: ClassId,
        cell: impl Into<Place>,
    ) -> Result<impl Iterator<Item = (Place, Cost)>> {
        let (view, frame) = (self.view(class)?, &self.frame);
        let pos = frame.pos(cell)?;
        let steps = view
            .steps(pos)
            .filter_map(move |dir| frame.step(pos, dir).map(|to| (to, view.step_cost(pos, dir, to))));
        let links = self
            .links
            .at(pos, false)
            .iter()
            .filter(move |hop| hop.classes.contains(class))
            .map(|hop| (hop.far, hop.cost));
        let is_legal = move |&(to, _): &_| to != pos && view.is_open(pos) && view.is_open(to);
        Ok(steps
            .chain(links)
            .filter(is_legal)
            .map(|(to, cost)| (frame.place(to), Cost(cost.min(Cost::MAX.0)))))
    }

    /// Returns the number of steps that a unit of `class` would need between two cells on open ground. Use
    /// it, for example, for the range of a weapon in a tactics game.
    ///
    /// A diagonal step counts as one. On a wrapped map the shorter way is measured. Walls, costs, links and
    /// floors are ignored.
    ///
    /// # Errors
    /// A cell is outside the map, or the class is unknown.
    pub fn distance(&self, class: ClassId, from: impl Into<Place>, to: impl Into<Place>) -> Result<u32> {
        let (view, frame) = (self.view(class)?, &self.frame);
        let gap = frame.gap(frame.on_floor(frame.pos(from)?, 0), frame.flat_extent(frame.pos(to)?));
        let metric = if view.layer.rule == Rule::Four { view.metric() } else { Metric::steps(frame.shape) };
        Ok((metric.length(gap) / SIDE) as u32)
    }
}
