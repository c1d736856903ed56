//! Saving, loading and cloning.

use giljabi::traffic::{Agent, Traffic};
use giljabi::{Budget, Error, Map};
use rand::Rng;

use super::random::{meddle, mixed_game};
use super::referee::Game;
use crate::scenes::{for_scenes, for_seeds};

/// Checks that a loaded copy, on a loaded map, takes the next tick exactly as the game does.
pub fn tick_with_a_loaded_twin(game: &mut Game) {
    let (bytes, map) = (game.traffic.to_bytes(), Map::from_bytes(&game.map.to_bytes()).unwrap());
    let mut twin = Traffic::from_bytes(&map, &bytes).unwrap();
    assert!(twin.to_bytes() == bytes);
    twin.step(&map, &mut Budget::work(game.work)).unwrap();
    game.tick();
    assert_eq!((twin.events(), twin.checksum()), (game.traffic.events(), game.traffic.checksum()));
    assert!(twin.to_bytes() == game.traffic.to_bytes());
}

/// Units that need a search for a way out of their jam, and a budget that spreads it over many ticks.
fn jammed_game() -> Game {
    let mut game = Game::on(&["....#######", "...........", "...........", "....#######", "....#######"]);
    for (from, to) in [((5, 1), (9, 1)), ((7, 1), (6, 1))] {
        let unit = game.try_add(Agent::new(), 2, from).unwrap();
        game.order(unit, to);
    }
    game.work = 100;
    game
}

#[test]
fn a_loaded_traffic_goes_on_exactly_as_the_original() {
    for_scenes(600..640, |scene| {
        let mut game = mixed_game(scene);
        for _ in 0..40 {
            meddle(scene, &mut game);
            tick_with_a_loaded_twin(&mut game);
        }
    });
}

#[test]
fn so_does_one_that_is_saved_in_a_jam() {
    let mut game = jammed_game();
    let (plain, mut most) = (game.traffic.memory_bytes(), 0);
    for _ in 0..400 {
        tick_with_a_loaded_twin(&mut game);
        most = most.max(game.traffic.memory_bytes());
    }
    assert!(most > plain + 4000, "no unit got the large window of a jam");
    assert_eq!(game.traffic.units().map(|unit| unit.cell().x).collect::<Vec<_>>(), [9, 6]);
}

#[test]
fn the_checksum_follows_the_units() {
    let mut game = Game::on(&["...."]);
    let unit = game.add((0, 0));
    let mut sums = vec![game.traffic.checksum()];
    game.traffic.place(&game.map, unit, (1, 0)).unwrap();
    sums.push(game.traffic.checksum());
    game.order(unit, (3, 0));
    sums.push(game.traffic.checksum());
    game.tick();
    sums.push(game.traffic.checksum());
    assert_eq!(sums.iter().collect::<std::collections::BTreeSet<_>>().len(), 4);
}

#[test]
fn other_files_and_other_maps_are_refused() {
    let game = jammed_game();
    let bytes = game.traffic.to_bytes();
    let load = |map: &Map, bytes: &[u8]| Traffic::from_bytes(map, bytes).unwrap_err();
    assert_eq!(load(&game.map, &game.map.to_bytes()), Error::NotATrafficFile);
    assert_eq!(load(&Map::new(9, 9).unwrap(), &bytes), Error::MapReplaced);
    assert!(
        (12..bytes.len()).all(|length| matches!(load(&game.map, &bytes[..length]), Error::Damaged { .. }))
    );
}

#[test]
fn a_file_with_wrong_values_and_a_right_checksum_is_refused_or_runs() {
    for_seeds(0..40, |rng| {
        let mut game = jammed_game();
        (0..rng.random_range(0..60)).for_each(|_| game.tick());
        let (bytes, mut refused) = (game.traffic.to_bytes(), 0);
        for _ in 0..100 {
            let (mut changed, end) = (bytes.clone(), bytes.len() - 4);
            // Most bytes are those of unknown distances, and changing them shows little.
            let place =
                (0..50).map(|_| rng.random_range(24..end)).find(|&place| bytes[place] != 255).unwrap_or(24);
            changed[place] = [0, 1, 2, 127, 255][rng.random_range(0..5)];
            let checksum = crc32fast::hash(&changed[..end]);
            changed[end..].copy_from_slice(&checksum.to_le_bytes());
            match Traffic::from_bytes(&game.map, &changed) {
                Ok(mut traffic) => {
                    (0..20).for_each(|_| _ = traffic.step(&game.map, &mut Budget::work(500)).unwrap());
                }
                Err(_) => refused += 1,
            }
        }
        assert!(refused > 0);
    });
}

/// It was saved in the middle of steps and of a search, with an overlay and with a goal beside a wall.
#[test]
fn a_file_of_version_1_opens_and_its_units_arrive() {
    let map: Map = "....>\n.##..\n.....\n---\n....<\n.....\n....#".parse().unwrap();
    let mut traffic = Traffic::from_bytes(&map, include_bytes!("../../version_1/stairs.traffic")).unwrap();
    assert_eq!((traffic.ticks(), traffic.units().filter(|unit| unit.order().is_some()).count()), (6, 3));
    for _ in 0..200 {
        traffic.step(&map, &mut Budget::work(1000)).unwrap();
    }
    let places: Vec<String> = traffic.units().map(|unit| unit.place().to_string()).collect();
    assert_eq!(places, ["0,0,1", "0,2", "4,1,1"]);
}
