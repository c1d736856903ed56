use anyhow::{Context, Result, bail};
use giljabi::{Algorithm, Map, Outcome, Path, Place, Polyline, Query};
use giljabi_draw::{Picture, Scene};

use super::Verdict;
use super::road_path::{Positions, Trip};
use crate::answer::{self, Answer, Ending};
use crate::coordinates::Coordinates;
use crate::draw::{self, Draw, Replay};
use crate::files::Outputs;
use crate::options::{Algo, At, Constraints, MapSource, Rules, Search, Slicing};
use crate::output::{Output, bold, counted, drawing};
use crate::question::{Finders, Goals, Question};
use crate::{baking, ends};

/// Find the cheapest path between two cells, and draw it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  giljabi path maps/keep.txt
  giljabi path maps/keep.txt --from 1,1 --to 57,12 --moves 4 --json
  giljabi path maps/keep.txt --via 57,12 --estimate manhattan
  giljabi path maps/marsh.txt --per-turn 12
  giljabi path maps/tower.txt --from 1,1,0 --to 4,2,2
  giljabi path maps/caves.txt --algo any-angle
  giljabi path maps/keep.txt --algo astar --draw search.gif")]
pub(crate) struct Args {
    #[command(flatten)]
    map: MapSource,

    /// The start. X grows to the right and Y grows downward from 0,0. On a map with floors, give X,Y,Z. You may also
    /// give the name of a place in the file, or for a road file the number of a junction [default: the map's S]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<ends::End>,

    /// The goal. If you give several, or a name that several places have, the path goes to the one that is cheapest to
    /// reach [default: the map's G]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Vec<ends::End>,

    #[command(flatten)]
    constraints: Constraints,

    /// If the goal cannot be reached, go to the reachable cell that is closest to it
    #[arg(long)]
    nearest: bool,

    #[command(flatten)]
    rules: Rules,

    #[command(flatten)]
    search: Search,

    #[command(flatten)]
    slicing: Slicing,

    #[command(flatten)]
    positions: Positions,

    #[command(flatten)]
    draw: Draw,
}

pub(crate) fn run(args: &Args, output: Output) -> Result<Verdict> {
    let outputs = Outputs::check([args.draw.output()?])?;
    args.search.check()?;
    let grid_flags = [
        ("--nearest", args.nearest),
        ("--draw", args.draw.is_wanted()),
        ("--diagonal 1", args.rules.has_unit_diagonals()),
        ("--moves, --size or --wrap", !args.rules.are_default()),
    ];
    let trip = Trip {
        map: &args.map,
        positions: &args.positions,
        from: args.from.as_ref(),
        to: &args.to,
        search: &args.search,
        budget: args.slicing.budget,
        grid_flags: &[&grid_flags[..], &args.constraints.flags()].concat(),
    };
    if trip.is_on_roads() {
        return trip.run(output);
    }
    if let Some((flag, _)) = args.constraints.flags().iter().find(|flag| flag.1 && args.search.is_any_angle())
    {
        bail!("--algo any-angle takes no {flag}");
    }
    let file = args.map.read(&outputs)?;
    let (start, goals) = (ends::start(args.from.as_ref(), &file)?, ends::goals(&args.to, &file)?);
    let name = file.name().to_owned();
    let map = baking::prepare(args.rules.build(file)?, &args.search)?;
    let question = args.search.question(&map, (start, Goals::Named(&goals)), At::Centres, args.nearest);
    let question = question.and_then(|question| question.constrained(&map, &args.constraints));
    let question = question.with_context(|| name.clone())?;
    let answer = Answer::find(&mut Finders::default(), &map, &question, args.slicing.budget);
    let answer = answer.with_context(|| name.clone())?;
    let scene = || {
        let scene = Scene::new(&map).start(start).via(&args.constraints.via).avoid(&args.constraints.avoid);
        answer.ending.mark(goals.iter().fold(scene, Scene::goal))
    };
    if args.draw.is_wanted() {
        let why_not = match &answer.ending {
            Ending::Cells(outcome) => why_not(args, &map, outcome, start, &goals),
            Ending::Line(outcome) => why_not(args, &map, outcome, start, &goals),
        };
        let is_chosen = args.search.algo != Algo::Cells(Algorithm::Auto);
        let title = draw::title(if is_chosen { args.search.algo.name() } else { "path" }, &name);
        draw_search(args, title, (&map, &question), &answer, scene(), why_not)?;
    }
    output.print(&answer, || {
        let verdict = match &answer.ending {
            Ending::Cells(outcome) => verdict(args, &map, outcome, start, &goals, describe_path),
            Ending::Line(outcome) => verdict(args, &map, outcome, start, &goals, describe_line),
        };
        format!("{}\n{verdict}\n{}", drawing(&scene()), details(&answer, &map))
    })?;
    Ok(if answer.ending.cost().is_some() { Verdict::Yes } else { Verdict::No })
}

/// Draws the search and its path, or else what is in the way.
fn draw_search(
    args: &Args,
    title: String,
    (map, question): (&Map, &Question),
    answer: &Answer,
    scene: Scene<'_>,
    why_not: Option<String>,
) -> Result<()> {
    let cost = answer.ending.cost().map(draw::rounded);
    let (None, Some(cost)) = (&why_not, cost) else {
        let nearest = cost.map(|cost| format!(" The path to the nearest cell costs {cost}."));
        let caption = format!("No path: {}.{}", why_not.unwrap_or_default(), nearest.unwrap_or_default());
        // Nothing is in the way of a goal that is only too far.
        let is_too_far = matches!(answer.ending, Ending::Cells(Outcome::TooFar));
        let scene = if is_too_far { scene } else { scene.why_no_path() };
        return args.draw.still(|| Picture::new(&title, scene.clone()).caption(&caption));
    };
    let trace = answer::trace(map, question)?;
    let (replay, expansions) = (Replay::of([&trace]), trace.expanded());
    let is_sparse = matches!(&answer.ending, Ending::Cells(Outcome::Found(path)) if expansions + 1 < path.cells().count());
    let hint = if is_sparse && args.search.algo == Algo::Cells(Algorithm::Auto) {
        " --algo astar goes cell by cell."
    } else {
        ""
    };
    args.draw.film(replay.last(), |step| {
        let expanded = counted(step.min(expansions) as u64, "node");
        Picture::new(&title, replay.at(scene.clone(), &trace, step)).caption(match expansions {
            0 => format!("Cost {cost}, found with no search."),
            _ if step < expansions => format!("Expanded {expanded}"),
            _ => format!("Expanded {expanded}, for a path of cost {cost}.{hint}"),
        })
    })
}

fn describe_path(path: &Path, map: &Map) -> String {
    let (cost, steps) = (bold(path.cost().to_f64()), counted(path.step_count() as u64, "step"));
    let [start, end] = [Place::new(path.start(), path.floor_at(0)), path.end_place()]
        .map(|end| Coordinates::of(end, map.floors()));
    let turns = match path.turn_ends().len() as u64 {
        0 => String::new(),
        turns => format!(" and {}", bold(counted(turns, "turn"))),
    };
    format!("from {start} to {end}: cost {cost} in {steps}{turns}")
}

fn describe_line(route: &Polyline, _: &Map) -> String {
    let (cost, lines) =
        (bold(route.cost().to_f64()), counted(route.waypoints().len() as u64 - 1, "straight line"));
    format!("from {} to {}: cost {cost} in {lines}", route.start(), route.end())
}

fn verdict<P>(
    args: &Args,
    map: &Map,
    outcome: &Outcome<P>,
    start: Coordinates,
    goals: &[Coordinates],
    route: fn(&P, &Map) -> String,
) -> String {
    let why_not = || ends::why_not(outcome, start, goals, map);
    match (outcome, failed_constraint(args, map, outcome, start, goals)) {
        (Outcome::Found(path), _) => format!("Found a path {}.", route(path, map)),
        (Outcome::Nearest(path), _) => {
            format!(
                "Cannot reach {}. The nearest path is {}.",
                ends::name_goals(goals, "any"),
                route(path, map)
            )
        }
        (_, Some(why)) => format!("No path: {why}."),
        (Outcome::StartBlocked, None) => format!("No path: {}.", why_not()),
        (_, None) => format!("No path: {}; --nearest goes as close as it can.", why_not()),
    }
}

/// Why the goal was not reached, if it was not.
fn why_not<P>(
    args: &Args,
    map: &Map,
    outcome: &Outcome<P>,
    start: Coordinates,
    goals: &[Coordinates],
) -> Option<String> {
    match outcome {
        Outcome::Found(_) => None,
        Outcome::Nearest(_) => Some(format!("cannot reach {}", ends::name_goals(goals, "any"))),
        _ => failed_constraint(args, map, outcome, start, goals)
            .or_else(|| Some(ends::why_not(outcome, start, goals, map))),
    }
}

/// Why there is no path, if `--max-cost`, `--via` or `--per-turn` is the reason.
fn failed_constraint<P>(
    args: &Args,
    map: &Map,
    outcome: &Outcome<P>,
    start: Coordinates,
    goals: &[Coordinates],
) -> Option<String> {
    match outcome {
        Outcome::TooFar => Some(format!("none costs {} or less", args.constraints.max_cost?)),
        Outcome::GoalBlocked | Outcome::Unreachable => failed_stop(&args.constraints, map, start)
            .or_else(|| too_few_points(&args.constraints, map, start, goals)),
        _ => None,
    }
}

/// The outcome does not tell a failed `--via` from a failed goal, so this asks about each in turn.
fn failed_stop(
    Constraints { via, avoid, .. }: &Constraints,
    map: &Map,
    start: Coordinates,
) -> Option<String> {
    via.iter().find_map(|stop| match map.find(&Query::new(start, stop).avoid(avoid)).ok()? {
        Outcome::GoalBlocked => Some(format!("the --via cell {stop} is {}", ends::blocked(map))),
        Outcome::Unreachable => Some(format!("{start} is cut off from the --via cell {stop}")),
        _ => None,
    })
}

fn too_few_points(
    constraints: &Constraints,
    map: &Map,
    start: Coordinates,
    goals: &[Coordinates],
) -> Option<String> {
    let points = constraints.per_turn?;
    let in_one_go = ends::query(start, goals).via(&constraints.via).avoid(&constraints.avoid);
    map.find(&in_one_go).ok()?.path()?;
    Some(format!("every route has a step that costs more than the {points} of a whole turn"))
}

fn details(answer: &Answer, map: &Map) -> String {
    const MOST_WAYPOINTS: usize = 8;
    let mut waypoints = answer.ending.waypoints(map.floors());
    if waypoints.is_empty() {
        return String::new();
    }
    let count = counted(waypoints.len() as u64, "waypoint");
    if waypoints.len() > MOST_WAYPOINTS {
        waypoints.splice(MOST_WAYPOINTS / 2..waypoints.len() - 2, ["...".to_owned()]);
    }
    let slices = answer.slices.map(|slices| format!(" in {}", counted(slices, "slice"))).unwrap_or_default();
    format!("{count}: {}\nExpanded {}{slices}.\n", waypoints.join(" "), counted(answer.expanded, "node"))
}
