use giljabi::{Algorithm, GraphFinder};
use giljabi_formats::{parse_positions, parse_roads};

use crate::assert_refused;

const ROADS: &str = "c three junctions\np sp 3 3\na 1 2 10\nc between\na 2 3 0\na 3 3 5\n";

#[test]
fn roads_are_one_way_and_count_from_0() {
    for text in [ROADS.to_owned(), format!("\u{feff}{}", ROADS.replace('\n', " \r\n\r\n").replace(' ', "\t"))]
    {
        let roads = parse_roads("a.gr", text.as_bytes()).unwrap();
        let find = |from, to| GraphFinder::new().find(&roads, from, to, Algorithm::Auto).unwrap();
        assert_eq!(find(0, 2).path().unwrap().nodes(), [0, 1, 2]);
        assert_eq!(find(0, 2).path().unwrap().cost().to_f64(), 10.0);
        assert!(find(2, 0).path().is_none());
    }
}

#[test]
fn a_truncated_or_malformed_file_is_refused() {
    for length in ROADS.find("a 1").unwrap()..ROADS.len() - 1 {
        assert_refused(parse_roads("a.gr", &ROADS.as_bytes()[..length]), "truncated");
    }
    for (text, cause) in [
        ("c nothing", "no header"),
        ("a 1 2 3", "line 1: expected `p sp JUNCTIONS ARCS`"),
        ("p max 2 1\na 1 2 3", "expected `p sp"),
        ("p sp 2 1\na 0 1 3", "line 2: there is no junction 0"),
        ("p sp 2 1\na 1 3 3", "there is no junction 3"),
        ("p sp 2 1\na 1 2 -3", "the weight must be a whole number"),
        ("p sp 2 1\na 1 2 3 4", "expected `a FROM TO WEIGHT`"),
        ("p sp 2 1\na 1 2 3\na 2 1 3", "line 3: the file goes on"),
        ("p sp 99999999999 1", "pass the limit"),
        ("p sp 60000000 200000000", "truncated"),
    ] {
        assert_refused(parse_roads("a.gr", text.as_bytes()), cause);
    }
}

#[test]
fn positions_may_come_in_any_order_but_once_each() {
    let place =
        |text: &str| parse_positions("a.co", text.as_bytes(), parse_roads("a.gr", ROADS.as_bytes()).unwrap());
    let roads = place("p aux sp co 3\nv 3 -7 2\nv 1 0 0\nv 2 4 0.5").unwrap();
    assert_eq!((roads.position(2), roads.nearest_junction([5.0, 0.0])), (Some([-7.0, 2.0]), Some(1)));
    assert_refused(place("p aux sp co 2"), "for 2 junctions, but the roads have 3");
    assert_refused(place("p aux sp co 3\nv 1 0 0"), "ends after 1 of the header's 3 positions");
    assert_refused(place("p aux sp co 3\nv 1 0 0\nv 1 0 0"), "line 3: a second position");
    assert_refused(place("p aux sp co 3\nv 1 0 NaN"), "must be a number");
}
