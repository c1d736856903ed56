//! Adding and removing links.

use giljabi::{ClassId, Error, Link, Map, Terrain};

#[test]
fn one_way_links_make_reachability_directed() {
    let mut map: Map = ".#.#.#.".parse().unwrap();
    map.add_links([Link::new((0, 0), (2, 0), 1), Link::new((2, 0), (4, 0), 1), Link::new((4, 0), (2, 0), 1)])
        .unwrap();
    let from =
        |map: &Map, x: i32| [0, 2, 4, 6].map(|to| map.reachable(ClassId::DEFAULT, (x, 0), (to, 0)).unwrap());
    assert_eq!((from(&map, 0), from(&map, 4)), ([true, true, true, false], [false, true, true, false]));

    let path = map.path((0, 0), (4, 0)).unwrap();
    assert!(path.hops_to(1) && path.hops_to(2) && !path.hops_to(0));
    map.set((2, 0), Terrain::WALL).unwrap();
    assert_eq!(from(&map, 0), [true, false, false, false]);
    map.set((2, 0), Terrain::OPEN).unwrap();
    assert_eq!(map.remove_link((2, 0), (4, 0)), Some(Link::new((2, 0), (4, 0), 1)));
    assert_eq!((from(&map, 0), path.is_valid(&map)), ([true, true, false, false], false));
    assert_eq!(map.remove_link((2, 0), (4, 0)), None);
}

#[test]
fn refused_links_leave_the_map_as_it_was() {
    let mut map = Map::new(200, 2).unwrap();
    let old = Link::new((0, 0), (9, 0), 1);
    map.add_links([old]).unwrap();
    let before = map.path((0, 0), (9, 0));
    let outside = [Link::new((0, 0), (9, 0), 5), Link::new((0, 0), (0, 2), 1)];
    assert!(matches!(map.add_links(outside), Err(Error::Outside { .. })));
    let crowd = map.add_links((0..200).map(|x| Link::new((x, 1), (0, 0), 1))).unwrap_err();
    assert_eq!(crowd.to_string(), "129 links at one cell pass the limit of 128");
    assert_eq!((map.links().collect::<Vec<_>>(), map.path((0, 0), (9, 0))), (vec![old], before));
}
