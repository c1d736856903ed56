//! Diagonals that cost 1, edges, extra costs, turns, zones of control, weighted goals, fleeing and cones.

use giljabi::{Edge, Map};
use serde_json::{Value, json};

use crate::{Folder, on_map};

fn open(width: usize, height: usize) -> String {
    (".".repeat(width) + "\n").repeat(height)
}

fn count(map: &str, arguments: &str) -> usize {
    on_map(map, &format!("{arguments} --json")).exits(0).json()["cells"].as_array().unwrap().len()
}

fn batch(map: &str, flags: &str, lines: &[Value]) -> Vec<Value> {
    let input: String = lines.iter().map(|line| format!("{line}\n")).collect();
    Folder::with(&[("a.txt", map)]).feed(&format!("batch a.txt {flags}"), input).json_lines()
}

fn column(answers: &[Value], field: &str) -> Value {
    answers.iter().map(|answer| answer[field].clone()).collect()
}

#[test]
fn a_king_reaches_a_square() {
    let range = |rule| count(&open(5, 5), &format!("range - --from 2,2 --within 2 --diagonal {rule}"));
    assert_eq!([range("1"), range("sqrt2")], [25, 13]);
}

#[test]
fn a_zone_of_control_ends_a_move_but_does_not_hold_a_unit_that_starts_in_it() {
    let zone = ["2,2", "4,2", "2,1", "3,1", "2,3", "3,3"].map(|cell| format!(" --stop-at {cell}")).concat();
    assert_eq!(
        count(&open(7, 5), &format!("range - --moves hex-odd-r --from 0,2 --within 6 --avoid 3,2{zone}")),
        25
    );
    assert_eq!(count("S....", "range - --within 9 --stop-at 0,0 --stop-at 2,0"), 3);
    assert!(on_map("S..", "range - --within 9 --stop-at 3,0").exits(2).err.contains("3,0"));
}

#[test]
fn a_fence_is_one_way_and_can_be_priced_and_cleared() {
    let (there, back) = (json!({"from": [0, 0], "to": [1, 0]}), json!({"from": [1, 0], "to": [0, 0]}));
    let edge = |y: i32, cost: Value| json!({"edge": [[0, y], [1, y]], "cost": cost});
    let lines = [
        edge(0, Value::Null),
        edge(1, Value::Null),
        there.clone(),
        back,
        edge(0, json!(2.5)),
        there.clone(),
        edge(0, json!(0)),
        there,
    ];
    let answers = batch(&open(2, 3), "--moves 4", &lines);
    assert_eq!(column(&answers, "cost"), json!([null, null, 5.0, 1.0, null, 3.5, null, 1.0]));
    assert_eq!(answers[0], json!({"status": "edited"}));
}

#[test]
fn a_bad_line_of_the_new_kinds_changes_nothing() {
    let bad = [
        (json!({"edge": [[0, 0], [2, 0]], "cost": null}), "neighbours"),
        (json!({"edge": [[0, 0], [-1, 0]], "cost": 0}), "-1,0"),
        (json!({"edge": [[0, 0], [1, 0]]}), "needs a `cost`"),
        (json!({"edge": [[0, 0], [1, 0]], "cost": -1}), "-1"),
        (json!({"edge": [[0, 0]], "cost": 1}), "two cells"),
        (json!({"edge": [[0, 0], [1, 0]], "link": [[0, 0], [1, 0]], "cost": 1}), "out of place"),
        (json!({"from": [0, 0], "to": [2, 0], "extra": [[1, 0]]}), "[x, y, cost]"),
        (json!({"from": [0, 0], "to": [2, 0], "extra": [[1, 0, -2]]}), "-2"),
        (json!({"from": [0, 0], "to": [2, 0], "extra": [[3, 0, 1]]}), "3,0"),
        (json!({"from": [0, 0], "to": [2, 0], "per_turn": 0}), "above 0"),
    ];
    let lines: Vec<_> =
        bad.iter().map(|(line, _)| line.clone()).chain([json!({"from": [0, 0], "to": [2, 0]})]).collect();
    let answers = batch("...", "", &lines);
    for ((line, expected), answer) in bad.iter().zip(&answers) {
        assert!(answer["message"].as_str().is_some_and(|text| text.contains(expected)), "{line}: {answer}");
    }
    assert_eq!(answers[bad.len()]["cost"], 2.0);
}

#[test]
fn a_list_of_goals_may_be_empty_or_leave_the_map() {
    let lists = [json!([]), json!([[9, 9]]), json!([[-1, 0], [4, 0], [0, 0]]), json!([[4, 0]])];
    let lines = lists.map(|goals| json!({"from": [1, 0], "to": goals}));
    for flags in
        ["", "--algo astar --budget 1", "--algo any-angle", "--algo any-angle --at corners", "--bake"]
    {
        let answers = batch(".....", flags, &lines);
        assert_eq!(
            column(&answers, "status"),
            json!(["unreachable", "unreachable", "found", "found"]),
            "{flags}"
        );
        assert_eq!(column(&answers, "goal_index"), json!([null, null, 2, 0]), "{flags}");
    }
}

#[test]
fn extra_costs_last_for_one_query() {
    let lines = [json!([[1, 0, 4], [1, 0, 0.5], [0, 0, 9]]), json!([])];
    let answers = batch("...", "", &lines.map(|extra| json!({"from": [0, 0], "to": [2, 0], "extra": extra})));
    assert_eq!(column(&answers, "cost"), json!([6.5, 2.0]));
    assert_eq!(on_map("S.G", "path - --extra 1,0:4.5 --json").exits(0).json()["cost"], 6.5);
}

#[test]
fn the_fewest_turns_may_cost_more() {
    // Along the top, each step wastes most of a turn.
    let map = "S444G\n33331\n";
    let run = on_map(map, "path - --moves 4 --per-turn 7 --json").exits(0).json();
    assert_eq!((&run["cost"], &run["turn_ends"]), (&json!(14.0), &json!([[1, 1], [4, 1], [4, 0]])));
    assert_eq!(batch(map, "--moves 4", &[json!({"from": [0, 0], "to": [4, 0], "per_turn": 7})]), [run]);
    assert_eq!(on_map(map, "path - --per-turn 2 --json").exits(1).json()["turn_ends"], json!([]));
    assert!(on_map(map, "path - --per-turn 2").exits(1).out.contains("more than the 2 of a whole turn"));
}

#[test]
fn a_goal_of_a_field_can_start_at_a_cost() {
    let field = on_map(".....", "field - --to 0,0:2.5 --to 4,0 --json").exits(0).json();
    assert_eq!(field["costs"], json!([[2.5, 3.0, 2.0, 1.0, 0.0]]));
    for flags in ["--to 0,0:-1", "--to 0,0:", "--to 0,0 --flee -1", "--to 0,0 --flee nan"] {
        assert_eq!(on_map("..", &format!("field - {flags}")).exits(2).out, "");
    }
}

#[test]
fn a_flee_field_leads_out_of_a_dead_end() {
    let field = on_map(&format!("..G{}", ".".repeat(30)), "field - --flee 1.2 --json").exits(0).json();
    let costs: Vec<f64> = serde_json::from_value(field["costs"][0].clone()).unwrap();
    assert!(costs.is_sorted_by(|a, b| a > b), "{costs:?}");
}

#[test]
fn sight_can_close_gaps_and_keep_to_a_cone() {
    let wall: String = (0..9).map(|y| format!("{}#{}\n", ".".repeat(8 - y), ".".repeat(y))).collect();
    let behind = |flags| {
        let seen = on_map(&wall, &format!("sight - --from 3,2 --json {flags}")).exits(0).json();
        let cells: Vec<[i32; 2]> = serde_json::from_value(seen["cells"].clone()).unwrap();
        cells.iter().filter(|[x, y]| x + y > 8).count()
    };
    assert_eq!([behind(""), behind("--close-gaps")], [14, 0]);
    let cone = |flags| count(&open(5, 5), &format!("sight - --from 2,2 --facing {flags}"));
    assert_eq!([cone("1,0"), cone("0,-1 --angle 180"), cone("-1,0 --radius 1")], [9, 15, 4]);
    for flags in ["--facing 0,0", "--facing 1,0 --angle 361", "--angle 90"] {
        assert_eq!(on_map("S.", &format!("sight - {flags}")).exits(2).out, "");
    }
}

#[test]
fn the_lower_bound_of_traffic_counts_steps_and_not_the_cost_of_a_river() {
    let folder = Folder::with(&[("a.scen", "version 1\n1 saved 2 2 0 0 1 0 1\n")]);
    let mut map = Map::new(2, 2).unwrap();
    map.add_edges([Edge::new((0, 0), (1, 0)).extra_cost(9)]).unwrap();
    std::fs::write(folder.0.path().join("saved"), map.to_bytes()).unwrap();
    assert_eq!(folder.run("traffic a.scen --moves 4 --json").exits(0).json()["lower_bound"], 1);
}
