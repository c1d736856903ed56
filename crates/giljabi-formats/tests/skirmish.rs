//! Whole battles.

use giljabi::world::World;
use giljabi_formats::RulesFile;
use giljabi_formats::generate::{Skirmish, Style};

fn run(world: &mut World, ticks: u32) {
    for _ in 0..ticks {
        world.tick(&mut Skirmish::budget(world)).unwrap();
    }
}

fn alive(world: &World) -> [usize; 2] {
    [0, 1].map(|side| world.units().filter(|unit| unit.body().side() == side).count())
}

#[test]
fn two_thousand_ticks_have_one_checksum_on_any_threads_and_across_a_save() {
    const PINNED: u64 = 1_742_920_642_804_330_285;
    for threads in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut world = Skirmish::new(1200, 1).into_world().unwrap().parallel(threads > 1);
        pool.install(|| run(&mut world, 700));
        assert!(alive(&world).iter().all(|count| (100..600).contains(count)), "the battle is at its height");
        let mut loaded = World::from_bytes(&world.to_bytes()).unwrap();
        pool.install(|| run(&mut world, 1300));
        run(&mut loaded, 1300);
        assert_eq!([world.checksum(), loaded.checksum()], [PINNED; 2]);
    }
}

#[test]
fn battles_end_on_every_kind_of_map() {
    for seed in 0..20 {
        let skirmish = Skirmish::new([2, 7, 60, 150][seed as usize % 4], seed);
        let map = Style::ALL
            .get(seed as usize % (Style::ALL.len() + 1))
            .map(|style| style.generate(61, 41, seed).unwrap().into_map().unwrap());
        let mut world = map.into_iter().fold(skirmish, Skirmish::map).into_world().unwrap();
        while !alive(&world).contains(&0) {
            run(&mut world, 30);
            assert!(world.ticks() < 30_000, "seed {seed} leaves {:#?}", world.units().collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let mut world = Skirmish::new(600, 3).map(giljabi::Map::new(80, 50).unwrap()).into_world().unwrap();
    run(&mut world, 300);
    let before = alive(&world);
    assert_eq!(allocation_counter::measure(|| run(&mut world, 150)).count_total, 0);
    assert!(alive(&world) < before);
}

#[test]
fn memory_grows_no_faster_than_the_armies() {
    let [small, large] = [300, 3000].map(|units| {
        allocation_counter::measure(|| run(&mut Skirmish::new(units, 1).into_world().unwrap(), 100)).bytes_max
    });
    assert!(large <= 12 * small, "{small} and {large} bytes");
}

#[test]
fn the_built_in_rules_have_no_flaw() {
    use giljabi::world::{Action, Fact};
    let rules = RulesFile::<String, Fact, Action>::parse("rules", Skirmish::RULES.as_bytes()).unwrap();
    assert!(rules.check().is_empty());
}
