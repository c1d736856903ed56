//! The agents of a scenario, checked against their map.

use anyhow::{Result, bail, ensure};
use giljabi::traffic::{Agent, Traffic};
use giljabi::{Algorithm, Cell, ClassId, Error, Finder, Layout, Map, Moves, Query, Terrain};
use giljabi_formats::{Problem, Scenario};

pub(super) struct Instance {
    pub(super) map: Map,
    /// Its class pays the same for every step, because a scenario counts steps.
    pub(super) agent: Agent,
    class: ClassId,
    pub(super) trips: Vec<Problem>,
}

impl Instance {
    /// Takes the first `agents` lines of the scenario, or all of them.
    pub(super) fn new(name: &str, scenario: &Scenario, mut map: Map, agents: Option<u32>) -> Result<Self> {
        let found = scenario.problems().count();
        ensure!(
            found == scenario.commands().len(),
            "{name} edits its map, so it is not a multi-agent scenario"
        );
        let wanted = agents.map_or(found, |agents| agents as usize);
        ensure!(wanted <= found, "--agents {wanted} is too many: {name} has {found}");

        let class = map.class(ClassId::DEFAULT).cloned().unwrap_or_default();
        let open = (0..=u8::MAX).map(Terrain::new).filter(|&terrain| class.cost_of(terrain).is_some());
        let class = map.add_class(open.fold(class.clone(), |class, terrain| class.cost(terrain, 1)))?;
        let trips = scenario.problems().take(wanted).copied().collect();
        let instance = Self { map, agent: Agent::new().class(class), class, trips };
        instance.check_ends(name, "start", Problem::from)?;
        instance.check_ends(name, "goal", Problem::to)?;
        Ok(instance)
    }

    /// Checks that all agents can stand on their starts, or on their goals, at the same time.
    fn check_ends(&self, name: &str, what: &str, end: fn(&Problem) -> Cell) -> Result<()> {
        let mut traffic = Traffic::turn_based(&self.map);
        for trip in &self.trips {
            let (line, cell) = (trip.line(), end(trip));
            match traffic.add(&self.map, &self.agent, cell) {
                Ok(_) => {}
                Err(Error::CellTaken { cell: shared, .. }) => {
                    let other =
                        traffic.unit_at(shared).map_or(0, |unit| self.trips[unit.id().index()].line());
                    bail!(
                        "{name}: line {line}: the {what} {cell} is taken by the agent on line {other}; each agent needs its own"
                    )
                }
                Err(Error::CellBlocked { .. }) => {
                    bail!(
                        "{name}: line {line}: the {what} {cell} is blocked, or the agent does not fit there"
                    )
                }
                Err(error) => bail!("{name}: line {line}: {error}"),
            }
        }
        Ok(())
    }

    /// The sum of the fewest steps that each agent needs alone, or `None` if one has no path.
    pub(super) fn lower_bound(&self) -> Result<Option<u64>> {
        // If all moves cost the same, the cheapest path has the fewest steps, and is much quicker to find.
        let has_no_diagonals = matches!(self.map.layout(), Layout::Hex(_))
            || self.map.class(self.class).is_some_and(|class| class.move_rule() == Moves::Four);
        let is_even = has_no_diagonals && self.map.links().len() == 0 && self.map.edges().next().is_none();
        let (algorithm, mut finder) =
            (if is_even { Algorithm::Auto } else { Algorithm::BreadthFirst }, Finder::new());
        let steps = self.trips.iter().map(|trip| {
            let query = Query::new(trip.from(), trip.to()).class(self.class).algorithm(algorithm);
            Ok(finder.find(&self.map, &query)?.path().map(|path| path.step_count() as u64))
        });
        steps.sum()
    }
}
