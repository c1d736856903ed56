//! Which cells lie next to each other, and how many steps apart, whatever is on them.

use super::{ClassId, Map, Rule};
use crate::cost::SIDE;
use crate::error::Result;
use crate::geom::{Cell, DirSet, Metric};

impl Map {
    /// The cells one step from `cell` under the rule of `class`: up to four, six or eight, across wrapped edges
    /// too. Walls and links play no part, so filter with [`Map::is_open`] for the open ones.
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
        cell: impl Into<[i32; 2]>,
    ) -> Result<impl Iterator<Item = Cell> + Clone> {
        let (frame, dirs) = (self.frame, self.view(class)?.layer.rule.dirs());
        let pos = frame.pos(Cell::of(cell))?;
        Ok(dirs.filter_map(move |dir| {
            // Round a very small map, several steps lead to one cell.
            let to = frame.step(pos, dir).filter(|&to| to != pos)?;
            let mut earlier = DirSet(dirs.0 & (dir.bit() - 1));
            earlier.all(|dir| frame.step(pos, dir) != Some(to)).then(|| frame.cell(to))
        }))
    }

    /// How many steps of `class` lie between two cells across open ground, the short way round a wrapped map: the
    /// range of a weapon in a tactics game. A diagonal is one step. Walls, costs and links play no part.
    ///
    /// # Errors
    /// A cell is outside the map, or the class is unknown.
    pub fn distance(
        &self,
        class: ClassId,
        from: impl Into<[i32; 2]>,
        to: impl Into<[i32; 2]>,
    ) -> Result<u32> {
        let (view, frame) = (self.view(class)?, &self.frame);
        let gap = frame.gap(frame.pos(Cell::of(from))?, frame.extent(frame.pos(Cell::of(to))?));
        let metric = if view.layer.rule == Rule::Four { view.metric() } else { Metric::steps(frame.shape) };
        Ok((metric.length(gap) / SIDE) as u32)
    }
}
