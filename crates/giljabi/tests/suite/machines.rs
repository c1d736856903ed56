//! State machines against a plain reading of their rules.

use std::collections::BTreeSet;

use giljabi::fsm::{Flaw, Machine, Rule, Table};
use rand::Rng;
use rand_pcg::Pcg32;

use crate::scenes::for_seeds;

const STATES: u8 = 4;
const CONDITIONS: u8 = 4;
const LONGEST_WAIT: u32 = 2;

fn random_table(rng: &mut Pcg32) -> Table<u8, u8, ()> {
    let rules = (0..rng.random_range(0..14)).map(|_| {
        let (from, to) = (rng.random_range(0..=STATES), rng.random_range(0..STATES));
        let mut rule = if from == STATES { Rule::from_any(to) } else { Rule::new(from, to) };
        for _ in 0..rng.random_range(0..4) {
            let condition = rng.random_range(0..CONDITIONS);
            rule = if rng.random() { rule.when(condition) } else { rule.unless(condition) };
        }
        rule.after(rng.random_range(0..=LONGEST_WAIT)).priority(rng.random_range(-1..=1))
    });
    Table::new(0, rules).unwrap().declare(0..STATES).unwrap()
}

/// Every state, time in it, and set of facts as bits.
fn situations() -> impl Iterator<Item = (u8, u32, u8)> {
    let times = (0..STATES).flat_map(|state| (0..=LONGEST_WAIT).map(move |ticks| (state, ticks)));
    times.flat_map(|(state, ticks)| (0..1 << CONDITIONS).map(move |facts| (state, ticks, facts)))
}

fn matches(rule: &Rule<u8, u8, ()>, (state, ticks, facts): (u8, u32, u8)) -> bool {
    rule.from().is_none_or(|&from| from == state)
        && ticks >= rule.least_ticks()
        && rule.required().iter().all(|condition| facts >> condition & 1 == 1)
        && rule.forbidden().iter().all(|condition| facts >> condition & 1 == 0)
}

fn winner(rules: &[Rule<u8, u8, ()>], situation: (u8, u32, u8)) -> Option<usize> {
    (0..rules.len())
        .filter(|&index| matches(&rules[index], situation))
        .min_by_key(|&index| -rules[index].rank())
}

#[test]
fn a_step_follows_the_first_rule_that_matches() {
    for_seeds(0..300, |rng| {
        let table = random_table(rng);
        let rules = table.rules();
        for situation @ (state, ticks, facts) in situations() {
            let (mut machine, mut asked) = (Machine::new(state, ticks / 2), BTreeSet::new());
            let change = table.step(&mut machine, ticks - ticks / 2, |&condition| {
                assert!(asked.insert(condition), "asked twice about {condition}");
                facts >> condition & 1 == 1
            });
            let fires = |&index: &usize| rules[index].from().is_some() || *rules[index].to() != state;
            let (expected, before) = (winner(rules, situation).filter(fires), Machine::new(state, ticks));
            assert_eq!(change, expected.and_then(|index| table.transition(index, before)));
            assert_eq!(machine, expected.map_or(before, |index| Machine::new(*rules[index].to(), 0)));
        }
    });
}

#[test]
fn a_check_finds_exactly_the_dead_rules_and_states() {
    for_seeds(0..1000, |rng| {
        let table = random_table(rng);
        let rules = table.rules();
        let moves = BTreeSet::from_iter(situations().filter_map(|now| Some((now.0, winner(rules, now)?))));
        let mut dead_rules =
            BTreeSet::from_iter((0..rules.len()).filter(|&rule| moves.iter().all(|step| step.1 != rule)));
        let mut dead_states = BTreeSet::from_iter(1..STATES);
        for (from, rule) in (0..STATES).flat_map(|_| &moves) {
            if !dead_states.contains(from) {
                dead_states.remove(rules[*rule].to());
            }
        }
        for flaw in table.check() {
            let cases = |rule: usize| situations().filter(move |&now| matches(&rules[rule], now));
            let is_true = match &flaw {
                Flaw::Unreachable { state, .. } => dead_states.remove(state),
                Flaw::Contradictory { rule, .. } => dead_rules.remove(rule) && cases(*rule).count() == 0,
                Flaw::Shadowed { rule, by, .. } => {
                    let is_taken =
                        |now| by.iter().any(|&other| other != *rule && matches(&rules[other], now));
                    dead_rules.remove(rule) && cases(*rule).count() > 0 && cases(*rule).all(is_taken)
                }
                _ => false,
            };
            assert!(is_true, "{flaw}");
        }
        assert!(dead_rules.is_empty() && dead_states.is_empty(), "{dead_rules:?} {dead_states:?}");
    });
}

fn guard() -> Table<&'static str, &'static str, &'static str> {
    let rules = [
        Rule::new("idle", "chase").when("seen").unless("hurt").action("shout"),
        Rule::new("chase", "idle").unless("seen").after(30),
        Rule::from_any("flee").when("surrounded").priority(1),
    ];
    Table::new("idle", rules).unwrap()
}

#[test]
fn only_the_conditions_that_matter_are_asked() {
    let (table, mut asked) = (guard(), Vec::new());
    for mut machine in [table.start(), Machine::new("chase", 0), Machine::new("unknown", u32::MAX)] {
        let change = table.step(&mut machine, 1, |&condition| {
            asked.push(condition);
            false
        });
        assert_eq!(change, None);
    }
    assert_eq!(asked, ["surrounded", "seen", "surrounded", "surrounded"]);
}

#[test]
fn transitions_and_flaws_explain_themselves() {
    let table = guard();
    let explain = |state, fact| {
        table.step(&mut Machine::new(state, 40), 1, |&asked| asked == fact).unwrap().to_string()
    };
    assert_eq!(
        explain("idle", "seen"),
        "rule 1: idle -> chase after 41 ticks, because seen and not hurt; do shout"
    );
    assert_eq!(explain("chase", ""), "rule 2: chase -> idle after 41 ticks (at least 30), because not seen");

    let rule = |to| Rule::<_, _, ()>::new("a", to);
    let rules = [rule("b").when("x"), rule("b").unless("x"), rule("c"), rule("b").when("y").unless("y")];
    let flaws = Vec::from_iter(Table::new("a", rules).unwrap().check().iter().map(Flaw::to_string));
    let expected = [
        "rule 3 never fires: rule 1 or 2 always comes first",
        "rule 4 never fires: it needs a condition both to hold and not to hold",
        "the state c is never reached",
    ];
    assert_eq!(flaws, expected);
}

#[test]
fn diagrams_show_every_rule() {
    let mermaid = r#"stateDiagram-v2
    state "idle" as s0
    state "chase" as s1
    state "flee" as s2
    state "(any state)" as any
    [*] --> s0
    s0 --> s1 : rule 1, when seen and not hurt, do shout
    s1 --> s0 : rule 2, after 30 ticks, when not seen
    any --> s2 : rule 3, priority 1, when surrounded
"#;
    let graphviz = r#"digraph {
    node [shape=box, style=rounded]
    start [shape=point]
    s0 [label="idle"]
    s1 [label="chase"]
    s2 [label="flee"]
    any [label="(any state)", shape=plaintext]
    start -> s0
    s0 -> s1 [label="rule 1, when seen and not hurt, do shout"]
    s1 -> s0 [label="rule 2, after 30 ticks, when not seen"]
    any -> s2 [label="rule 3, priority 1, when surrounded"]
}
"#;
    assert_eq!((&*guard().to_mermaid(), &*guard().to_graphviz()), (mermaid, graphviz));
}

#[test]
fn names_stay_text_in_diagrams() {
    let name = "a_b \"<i>\\N&;\n쉼";
    let table = Table::new(name, [Rule::new(name, name).when(name).action(name)]).unwrap();
    assert_eq!(table.to_mermaid().matches("a_b#32;#34;#60;i#62;#92;N#38;#59;#92;n쉼").count(), 3);
    assert_eq!(table.to_graphviz().matches(r#"a_b \"<i>\\N&amp;;\\n쉼"#).count(), 3);
}

#[test]
fn tables_past_the_limits_are_refused() {
    let refusal = |count, rule: fn(u32) -> Rule<u32, u32, ()>| {
        Table::new(0, (0..count).map(rule)).unwrap_err().to_string()
    };
    assert_eq!(refusal(4097, |_| Rule::new(0, 0)), "4097 rules pass the limit of 4096");
    assert_eq!(refusal(4096, |state| Rule::new(state, state + 1)), "4097 states pass the limit of 4096");
    assert_eq!(
        refusal(257, |condition| Rule::new(0, 0).when(condition)),
        "257 conditions pass the limit of 256"
    );
}
