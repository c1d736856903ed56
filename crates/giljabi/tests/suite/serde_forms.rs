//! The JSON that the `serde` feature has written keeps loading, and keeps its fields.
//!
//! Each line of `version_1/serde.jsonl` is `{"Type": value}`. A type's lines are in the order of its values below.
//! Users have stored JSON like this, so never change a line. To rename a field, use `#[serde(rename)]`.

use std::collections::BTreeSet;
use std::fmt::Debug;

use giljabi::crowd::Agent;
use giljabi::fsm::{Machine, Rule};
use giljabi::sense::{Distance, Sight, Visibility};
use giljabi::world::{
    Action, Event, Fact, Hindrance, Priority, Progress, Rules, RulesId, UnitDef, UnitId, Weapon, World,
};
use giljabi::{
    Algorithm, AngleQuery, Cell, Class, ClassId, Cost, Edge, Estimate, Goal, Layout, Link, Map, Moves,
    Overlay, Place, Query, Rect, Road, Spot, Stagger, Survey, Terrain, Wrap,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};

const FIXTURE: &str = include_str!("../version_1/serde.jsonl");
const PUBLIC_API: &str = include_str!("../../public-api.txt");

/// Values of one type, and the type's name.
struct Form {
    name: &'static str,
    check: Box<dyn Fn()>,
}

fn form<T: Serialize + DeserializeOwned + PartialEq + Debug + 'static>(
    name: &'static str,
    values: impl IntoIterator<Item = T>,
) -> Form {
    let values: Vec<T> = values.into_iter().collect();
    let check = move || {
        let stored = stored(name);
        if let Some(value) = values.get(stored.len()) {
            panic!("add this line to serde.jsonl: {}", json!({ name: value }));
        }
        assert_eq!(stored.len(), values.len(), "serde.jsonl has a {name} that is compared with nothing");
        for (json, value) in stored.iter().zip(&values) {
            assert_eq!(&load::<T>(name, json), value, "{name} {json} loads to another value");
        }
    };
    Form { name, check: Box::new(check) }
}

fn stored(name: &str) -> Vec<Value> {
    let lines = FIXTURE.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.filter_map(|line| line.get(name).cloned()).collect()
}

/// Loads `json`, and checks that writing the value again loses nothing: other programs read these fields.
fn load<T: Serialize + DeserializeOwned>(name: &str, json: &Value) -> T {
    let value: T =
        from_value(json.clone()).unwrap_or_else(|error| panic!("{name} {json} does not load: {error}"));
    let written = json!(value);
    assert!(includes(&written, json), "{name} {json} is now written as {written}");
    value
}

/// Whether `new` equals `old`, apart from added fields.
fn includes(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| includes(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| includes(new, old))
        }
        _ => new == old,
    }
}

fn second_class() -> ClassId {
    Map::new(1, 1).unwrap().add_class(Class::new()).unwrap()
}

fn second_rules() -> RulesId {
    let mut world = World::new(Map::new(1, 1).unwrap(), 0.1).unwrap();
    let [_, second] = ["a", "b"].map(|state| world.add_rules(Rules::new(state.into(), []).unwrap()).unwrap());
    second
}

fn unit_id(slot: u64, generation: u64) -> UnitId {
    UnitId::from(generation << 32 | slot)
}

fn cost(lengths: f64) -> Cost {
    Cost::from_f64(lengths).unwrap()
}

fn overlay() -> Overlay {
    let mut overlay = Overlay::new();
    overlay.add_cost((-1, 0), 4);
    overlay.occupy((1, 0));
    overlay.pass_only((2, 0));
    overlay.end_move(Place::new((3, 0), 1));
    overlay
}

fn map_forms() -> Vec<Form> {
    use Stagger::*;
    let (edge, upstairs) = (Edge::new((1, 2), (2, 2)), Place::new((1, 2), 3));
    vec![
        form("Cell", [Cell::new(-3, 7)]),
        form("ClassId", [second_class()]),
        form("Cost", [cost(2.5), Cost::from(u32::MAX / 2)]),
        form(
            "Layout",
            [Layout::Square, Layout::Isometric, Layout::Staggered(EvenRows), Layout::Hex(OddColumns)],
        ),
        form(
            "Edge",
            [edge.closed().opaque(), edge.extra_cost(3).only_for([second_class()]), edge.fixed_cost(2)],
        ),
        form(
            "Link",
            [
                Link::new((1, -2), (3, 4), cost(5.5)),
                Link::new((1, 2), upstairs, 3).only_for([second_class()]),
            ],
        ),
        form("Overlay", [overlay()]),
        form("Place", [Place::new((1, -2), 0), upstairs]),
        form("Moves", [Moves::Four, Moves::Eight, Moves::EightCut, Moves::EightSqueeze]),
        form("Rect", [Rect::new((-1, 2), (3, 4)), Rect::new((1, 2), (3, 4)).on_floor(5)]),
        form("Road", [Road::new(1, 2, cost(3.5))]),
        form("Stagger", [OddRows, EvenRows, OddColumns, EvenColumns]),
        form("Terrain", [Terrain::WALL, Terrain::new(7)]),
        form("Wrap", [Wrap::None, Wrap::X, Wrap::Y, Wrap::Both]),
    ]
}

/// Each `bool` is also set alone, so that two of them cannot change places unnoticed.
fn search_forms() -> Vec<Form> {
    use Algorithm::*;
    let spots = [[1.5, -2.25], [3.0, 4.0], [5.5, 6.5]].map(|point| Spot::new(point).unwrap());
    let query = Query::new((1, 2), Goal::within(3, (4, 5)))
        .class(second_class())
        .avoid([(6, 7), (8, 9)])
        .facing((0, -1))
        .turn_cost(cost(0.25))
        .leave_blocked_start()
        .via([(10, 11), (12, 13)])
        .algorithm(AStar)
        .estimate(Estimate::CityBlock)
        .weight(1.5)
        .or_nearest();
    let survey = Survey::new((1, 2))
        .class(second_class())
        .avoid([(3, 4), (5, 6)])
        .facing((-1, 0))
        .turn_cost(cost(0.75))
        .leave_blocked_start()
        .within(cost(9.5))
        .beside();
    vec![
        form(
            "Algorithm",
            [
                Auto,
                AStar,
                Jump,
                Dijkstra,
                Bidirectional,
                BreadthFirst,
                DepthFirst,
                Greedy,
                Turns,
                Wall,
                Blocks,
            ],
        ),
        form(
            "AngleQuery",
            [
                AngleQuery::new(spots[0], spots[1]),
                AngleQuery::any(spots[0], [spots[1], spots[2]]).class(second_class()).or_nearest(),
            ],
        ),
        form(
            "Estimate",
            [
                Estimate::Auto,
                Estimate::Octile,
                Estimate::StraightLine,
                Estimate::CityBlock,
                Estimate::Square,
                Estimate::None,
            ],
        ),
        form(
            "Goal",
            [
                Goal::from((1, 2)),
                Goal::any([(3, 4), (5, 6)]),
                Goal::within(7, (8, 9)),
                Goal::any_of([
                    Goal::beside(Rect::new((1, 2), (3, 4))),
                    (5, 6).into(),
                    Goal::in_sight(1..=2, (3, 4), &Sight::new().close_gaps()),
                ]),
            ],
        ),
        form(
            "Query",
            [
                Query::new((1, 2), (3, 4)),
                Query::new((1, 2), (3, 4)).or_nearest(),
                query,
                Query::new((1, 2), (3, 4)).max_cost(cost(7.5)),
                Query::new((1, 2), (3, 4)).per_turn(5).overlay(&overlay()),
            ],
        ),
        form("Spot", [spots[0]]),
        form("Survey", [Survey::new((1, 2)), Survey::new((1, 2)).beside(), survey]),
    ]
}

fn unit_forms() -> Vec<Form> {
    use {Action::*, Fact::*};
    let (sword, bow) = (Weapon::new(9.0, 0.25, 1.5), Weapon::new(4.0, 6.5, 2.0).missile(12.0));
    let archer = UnitDef::new()
        .radius(0.375)
        .mass(2.5)
        .speed(4.5)
        .acceleration(11.0)
        .class(second_class())
        .side(3)
        .health(55.0)
        .sight(7.5)
        .weapon(bow)
        .rules(second_rules());
    let rule = Rule::new("watch".to_owned(), "run".to_owned())
        .when(EnemySeen)
        .when(Flag(2))
        .unless(Ordered)
        .after(30)
        .priority(-4)
        .action(Flee);
    vec![
        form("Action", [Obey, Hold, Chase, Attack, Flee, Hunt, Signal(200)]),
        form("Distance", [Distance::StraightLine, Distance::Square, Distance::CityBlock]),
        Form { name: "Event", check: Box::new(check_events) },
        form(
            "Fact",
            [EnemySeen, EnemyInReach, TargetDead, Surrounded, Outnumbered, Wounded, Ordered, Flag(31)],
        ),
        form(
            "Hindrance",
            [
                Hindrance::GoalBlocked,
                Hindrance::Unreachable,
                Hindrance::Stuck,
                Hindrance::Buried,
                Hindrance::Blocked,
                Hindrance::LeaderGone,
            ],
        ),
        form("Agent", [Agent::new().radius(0.25).side(2).layer(1).immovable(true).turn_rate(3.0)]),
        form("Machine", [Machine::new("watch".to_owned(), 17)]),
        form("Priority", [Priority::Low, Priority::Normal, Priority::High]),
        form(
            "Progress",
            [
                Progress::Idle,
                Progress::Moving,
                Progress::Blocked,
                Progress::Arrived,
                Progress::Stuck,
                Progress::Buried,
            ],
        ),
        form("Rule", [Rule::from_any("rest".to_owned()), rule]),
        form("RulesId", [second_rules()]),
        form("UnitDef", [archer, UnitDef::new().radius(0.25).mass(1.0).speed(3.0).acceleration(24.0)]),
        form("UnitId", [unit_id(5, 2)]),
        form("Visibility", [Visibility::Unseen, Visibility::Remembered, Visibility::InView]),
        form("Weapon", [sword, bow]),
    ]
}

/// Only the library can make an `Event`, so these are matched and not compared.
fn check_events() {
    let events: Vec<Event> = stored("Event").iter().map(|json| load("Event", json)).collect();
    let [
        Event::Arrived { unit: arrived, .. },
        Event::Stranded { unit: stranded, why: Hindrance::Stuck, .. },
        Event::Changed { unit: changed, .. },
        Event::Signalled { unit: signalled, signal: 9, .. },
        Event::Shot { unit: shooter, target: shot, .. },
        Event::Hit { unit: hitter, target: hit, damage: 2.5, .. },
        Event::Died { unit: dead, position: [3.5, -4.25], .. },
    ] = events[..]
    else {
        panic!("the events load to other values: {events:?}");
    };
    assert_eq!(
        [arrived, stranded, changed, signalled, shooter, shot, hitter, hit, dead],
        [2, 3, 4, 5, 6, 7, 8, 9, 10].map(|slot| unit_id(slot, 1))
    );
}

fn forms() -> impl Iterator<Item = Form> {
    [map_forms(), search_forms(), unit_forms()].into_iter().flatten()
}

/// The full paths of the types that `public-api.txt` lists with a serde trait.
fn serde_types() -> BTreeSet<&'static str> {
    let impls = PUBLIC_API.lines().filter_map(|line| line.strip_prefix("impl")?.split_once(" for "));
    impls
        .filter(|(implemented, _)| implemented.contains("Serialize") || implemented.contains("Deserialize"))
        .filter_map(|(_, path)| path.split(['<', ' ']).next())
        .collect()
}

fn last_name(path: &str) -> &str {
    path.rsplit("::").next().unwrap()
}

#[test]
fn stored_json_loads_to_the_same_value() {
    forms().for_each(|form| (form.check)());
}

#[test]
fn fields_that_had_a_default_may_still_be_left_out() {
    let query = json!({"mover": {"start": [1, 2]}, "goal": {"Cell": [3, 4]}});
    assert_eq!(from_value::<Query>(query).unwrap(), Query::new((1, 2), (3, 4)));
    let query = json!({"mover": {}, "goal": {"Cell": [3, 4]}, "options": {"or_nearest": true}});
    assert_eq!(from_value::<Query>(query).unwrap(), Query::new((0, 0), (3, 4)).or_nearest());
    let query = json!({"start": [0, 0], "goals": [[0, 0]]});
    assert_eq!(from_value::<AngleQuery>(query).unwrap(), AngleQuery::new(Spot::default(), Spot::default()));
}

#[test]
fn every_serde_type_has_a_form() {
    let mut listed: Vec<_> = serde_types().into_iter().map(last_name).collect();
    let mut checked: Vec<_> = forms().map(|form| form.name).collect();
    listed.sort_unstable();
    checked.sort_unstable();
    assert_eq!(listed, checked, "each serde type of public-api.txt needs values in this file");
}

#[test]
fn every_enum_variant_has_a_form() {
    let mut variants = 0;
    for path in serde_types() {
        if !PUBLIC_API.lines().any(|line| line.ends_with(&format!("pub enum {path}"))) {
            continue;
        }
        let (prefix, stored) = (format!("pub {path}::"), stored(last_name(path)));
        for (_, rest) in PUBLIC_API.lines().filter_map(|line| line.split_once(&prefix)) {
            let variant = rest.split(['(', ':', ' ']).next().unwrap();
            let is_stored = stored.iter().any(|json| json == variant || json.get(variant).is_some());
            assert!(is_stored, "{path}::{variant} needs a value in this file and a line in serde.jsonl");
            variants += 1;
        }
    }
    assert!(variants >= 73, "only {variants} variants were found; has the style of public-api.txt changed?");
}
