//! Shows how to use the parts without a `World`. The game stores its own guards, who chase a thief when they
//! see one.

use giljabi::fsm::{Rule, Table};
use giljabi::sense::{Proximity, Sight};
use giljabi::world::{Body, Motion, PathQueue, Priority, UnitDef};
use giljabi::{Budget, Map, Query};

const YARD: &str = "\
....................
....####....####....
....####....####....
....................";

fn main() -> giljabi::Result<()> {
    let map: Map = YARD.parse()?;
    let (thief, guard) = (UnitDef::new().side(1).speed(2.0), UnitDef::new());
    let mut bodies = vec![
        Body::new(&map, &thief, (0.5, 0.5))?,
        Body::new(&map, &guard, (9.5, 3.5))?,
        Body::new(&map, &guard, (18.5, 3.5))?,
    ];
    bodies[0].follow_path(map.path((0, 0), (19, 0))?);

    let rules = Table::new(
        "watch",
        [
            Rule::new("watch", "chase").when("thief_seen").action("find_a_path"),
            Rule::new("chase", "watch").after(20),
        ],
    )?;
    let mut machines = vec![rules.start(); bodies.len()];
    let mut tickets = vec![None; bodies.len()];
    let (mut near, sight) = (Proximity::new(5.0)?, Sight::new());
    let (mut queue, mut motion) = (PathQueue::new(), Motion::new(1.0 / 30.0)?);

    for frame in 0..300 {
        // The guards near the thief look, and decide whether to request a path.
        near.rebuild(bodies.iter().map(Body::position))?;
        let thief = bodies[0].cell(&map);
        for guard in near.within(bodies[0].position(), 5.0)?.filter(|&body| body != 0) {
            let cell = bodies[guard].cell(&map);
            let is_seen = sight.sees(&map, cell, thief, None)?;
            if let Some(change) =
                rules.step(&mut machines[guard], 1, |_| is_seen).filter(|change| change.action().is_some())
            {
                println!("frame {frame}: guard {guard}, {change}");
                tickets[guard] = Some(queue.request(&map, Query::new(cell, thief), Priority::Normal)?);
            }
        }
        // Give each finished path to its guard, and then move all the bodies.
        for answer in queue.step(&map, &mut Budget::work(5_000)) {
            let guard = tickets.iter().position(|&ticket| ticket == Some(answer.ticket()));
            if let (Some(guard), Some(path)) = (guard, answer.into_outcome()?.into_path()) {
                bodies[guard].follow_path(path);
            }
        }
        motion.step(&map, &mut bodies)?;
    }
    println!("they end at {:?}", bodies.iter().map(|body| body.cell(&map)).collect::<Vec<_>>());
    Ok(())
}
