use giljabi::backtrack::{Event, MazeWalk, Search, Step};
use giljabi::{Budget, ClassId, Error, Map};

use crate::scenes::for_scenes;

#[test]
fn the_walk_is_legal_and_arrives_whenever_it_can() {
    for_scenes(0..150, |scene| {
        let (start, goal) = (scene.likely_open_cell(), scene.likely_open_cell());
        let Ok(maze) = MazeWalk::new(&scene.map, ClassId::DEFAULT, start, goal) else {
            return assert!(!scene.model.is_open(start) || !scene.model.is_open(goal));
        };
        let (mut search, mut route) = (Search::new(maze), vec![start]);
        let step = search.step_observed(&mut Budget::unlimited(), |event, maze| {
            match event {
                Event::Place(&cell) => {
                    let steps = scene.model.moves(route[route.len() - 1]);
                    assert!(steps.iter().any(|&(to, ..)| cell == to));
                    route.push(cell.into());
                }
                Event::StepBack(&cell) => assert_eq!(cell, route.pop().unwrap()),
                _ => {}
            }
            assert_eq!(maze.position(), route[route.len() - 1]);
        });
        assert_eq!(step == Step::Found, scene.model.costs_from(start).contains_key(&goal));
        assert_eq!(search.puzzle().route(), route);
        assert_eq!(route[route.len() - 1], if step == Step::Found { goal } else { start });
    });
}

#[test]
fn no_cell_is_entered_twice() {
    let map: Map = "....#.\n....#.\n....#.".parse().unwrap();
    let mut search = Search::new(MazeWalk::new(&map, ClassId::DEFAULT, (0, 0), (5, 0)).unwrap());
    assert_eq!((search.next(), search.counts().visited), (None, 12));
    assert_eq!(MazeWalk::new(&map, ClassId::DEFAULT, (0, 0), (4, 0)).unwrap_err(), Error::GoalBlocked);
}
