//! Showing why there is no path.

use giljabi::{ClassId, Goal, Map, Place, Query, Survey};
use rustc_hash::FxHashSet;

use super::layers::Shade;
use super::marks::{Mark, Scene};
use super::space;

const UNIT: ClassId = ClassId::DEFAULT;

impl Scene<'_> {
    /// Shows why a unit of the default class cannot reach the goals.
    ///
    /// First mark the start, the goals, and any cells to pass or avoid. This method then points at a start or goal
    /// that is blocked. If the goal is cut off, it shades the region of the start and the region of the goal, and it
    /// looks for a gap that a smaller unit could pass.
    #[must_use]
    pub fn why_no_path(mut self) -> Self {
        let map = self.map;
        let marked = |wanted: Mark| -> Vec<Place> {
            self.marks().filter(|&(_, mark)| mark == wanted).map(|(cell, _)| cell).collect()
        };
        let (avoided, stops, goals) = (marked(Mark::Avoided), marked(Mark::Stop), marked(Mark::Goal));
        let Some(&start) = marked(Mark::Start).first() else { return self };
        let size = space::unit_size(map, UNIT);
        if !map.is_open(UNIT, start) {
            return self.point_at_blocked(start, "start");
        }

        // Regions know nothing of avoided cells, so with those it takes a search.
        let range =
            (!avoided.is_empty()).then(|| map.range(&Survey::new(start).avoid(&avoided)).ok()).flatten();
        let is_reached = move |cell: Place| match &range {
            Some(range) => range.cost_to(cell).is_some(),
            None => map.reachable(UNIT, start, cell) == Ok(true),
        };
        let (ends, name) = match stops.into_iter().find(|&stop| !is_reached(stop)) {
            Some(stop) => (vec![stop], "cell to pass"),
            None => (goals.into_iter().filter(|&goal| !is_reached(goal)).collect(), "goal"),
        };
        let is_free = |&end: &Place| map.is_open(UNIT, end) && !avoided.contains(&end);
        let (cut_off, blocked): (Vec<_>, Vec<_>) = ends.into_iter().take(MOST_ENDS).partition(is_free);
        self = blocked.into_iter().fold(self, |scene, end| scene.point_at_blocked(end, name));
        if cut_off.is_empty() {
            return self;
        }

        let regions: Vec<_> = cut_off.iter().filter_map(|&end| map.area(UNIT, end).ok()).collect();
        let is_beyond = move |cell| map.area(UNIT, cell).is_ok_and(|area| regions.contains(&area));
        let gap = narrowest(map, start, &cut_off, &avoided, &is_reached, &is_beyond);
        self = self
            .shade_places_where(Shade::GoalRegion, move |cell| {
                space::covering(map, cell, size).any(&is_beyond)
            })
            .shade_places_where(Shade::StartRegion, move |cell| {
                space::covering(map, cell, size).any(&is_reached)
            });
        let Some(Gap { fits, first, cells }) = gap else { return self };
        let words = format!("size {fits} fits here, not {size}");
        let ([x, y], [dx, dy]) = (space::centre(map, first.cell), space::to_middle(map, fits));
        self.layers.callouts.push((first.floor, [x + dx, y + dy], words));
        self.shade_places_where(Shade::Gap, move |cell| {
            space::covering(map, cell, fits).any(|place| cells.contains(&place))
        })
    }

    fn point_at_blocked(mut self, place: Place, name: &str) -> Self {
        let words = match space::unit_size(self.map, UNIT) {
            1 => format!("the {name} is blocked"),
            size => format!("size {size} does not fit on the {name}"),
        };
        self.layers.callouts.push((place.floor, space::middle(self.map, place.cell), words));
        self
    }
}

/// More would bury the map in notes.
const MOST_ENDS: usize = 16;

/// Where a smaller unit gets through.
struct Gap {
    /// The largest size that does.
    fits: u8,
    /// The middle of the first tight stretch of its path.
    first: Place,
    /// Every tight place on that path, between the two regions.
    cells: FxHashSet<Place>,
}

fn narrowest(
    map: &Map,
    start: Place,
    goals: &[Place],
    avoided: &[Place],
    is_reached: &impl Fn(Place) -> bool,
    is_beyond: &impl Fn(Place) -> bool,
) -> Option<Gap> {
    let (size, class) = (space::unit_size(map, UNIT), map.class(UNIT)?);
    let query = Query::new(start, Goal::any(goals)).avoid(avoided);
    let (fits, path) = (1..size).rev().find_map(|smaller| {
        let mut map = map.clone();
        let class = map.add_class(class.clone().size(smaller)).ok()?;
        Some((smaller, map.find(&query.clone().class(class)).ok()?.into_path()?))
    })?;
    let cells: Vec<_> = path.places().collect();
    let round = |cell: Place| space::covering(map, cell, size - fits + 1);
    let last = cells.iter().rposition(|&cell| round(cell).any(is_reached))?;
    let is_tight = |&cell: &Place| !round(cell).any(|place| map.is_open(UNIT, place));
    let between = cells[last + 1..].iter().copied().take_while(|&cell| !round(cell).any(is_beyond));
    // Where two wide places overlap by too little, no cell is tight, and the gap is where they meet.
    let first = cells[last + between.clone().take_while(is_tight).count().div_ceil(2)];
    Some(Gap { fits, first, cells: between.filter(is_tight).chain([first]).collect() })
}
