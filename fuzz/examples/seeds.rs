//! Writes a first corpus for each target: the files of version 1, and small ones that have every part.

use std::fs;
use std::path::Path;

use anyhow::Result;
use giljabi::crowd::{self, Crowd, Formation, Order};
use giljabi::sense::Fog;
use giljabi::traffic::{self, Traffic};
use giljabi::world::{UnitDef, Weapon, World};
use giljabi::{BakeOptions, Budget, Class, ClassId, Layout, Link, Map, Place, Stagger, Terrain, Wrap};
use giljabi_formats::RulesFile;

const YARD: &str = "........\n.##..#..\n...#....\n.#....#.\n........";
const TEXTS: [&str; 6] = [
    "c a town\np sp 3 3\na 1 2 40\na 2 3 2\na 3 1 9\n\x0cp aux sp co 3\nv 1 0 0\nv 2 4 0\nv 3 4 -2\n",
    "version 1\n0\tyard.map\t4\t3\t0\t0\t3\t2\t3.82843\n",
    "version 2\nheight 3\nwidth 4\ncost 1 octile\npatch patches\ncommands\nP 0 7 1 1\nQ 0 0 0 3 2 -1\n\
     \x0ctype patch\npatches 1\npatch 7\nheight 1\nwidth 2\nmap\n@.\n",
    "{\"from\": [0,0], \"to\": [2.0,1], \"nearest\": true}\n{\"at\": [1,1], \"rows\": [\".#\", \"9.\"]}\n",
    "0 0 1 0 1 1\n1 0 1 0 1 0\n2 0 1 1 1 0\n",
    "o---o---o\n| S   G |\no   o---o\n|       |\no---o---o\n",
];
const MAPS: [&str; 2] = ["type octile\nheight 2\nwidth 3\nmap\n.@.\nT..\n", "1,0,2\n1,\"1\",3.0\n"];

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let read =
        |paths: &[&str]| paths.iter().map(|path| fs::read(root.join(path))).collect::<Result<Vec<_>, _>>();
    let rules = read(&["crates/giljabi-formats/src/generate/skirmish.toml"])?;
    let old_maps =
        ["ferry", "yard"].map(|name| format!("crates/giljabi-formats/tests/version_1/{name}.giljabi"));
    let corpora = [
        ("maps", [read(&["maps/yard.txt", "maps/marsh.txt"])?, MAPS.map(Vec::from).into()].concat()),
        ("editors", editors(&root.join("fuzz/seeds"))?),
        ("saved_units", saved_units()?),
        (
            "saved_map",
            [
                read(&[&old_maps[0], &old_maps[1], "crates/giljabi-formats/tests/version_2/mill.giljabi"])?,
                saved_maps()?,
            ]
            .concat(),
        ),
        (
            "saved_world",
            [read(&["crates/giljabi/tests/version_1/busy.world"])?, saved_worlds(&rules[0])?].concat(),
        ),
        ("texts", [read(&["maps/sudoku.txt"])?, rules, TEXTS.map(Vec::from).into()].concat()),
    ];
    for (target, seeds) in corpora {
        let folder = root.join("fuzz/corpus").join(target);
        fs::create_dir_all(&folder)?;
        for (number, seed) in seeds.iter().enumerate() {
            fs::write(folder.join(format!("seed-{number}")), seed)?;
        }
    }
    Ok(())
}

/// A Tiled map in each form and layout, a world of it, and an LDtk project. Each is followed by the files that it names.
fn editors(folder: &Path) -> Result<Vec<Vec<u8>>> {
    let read = |name| fs::read_to_string(folder.join(name));
    let (xml, json) = (read("town.tmx")?, read("town.tmj")?);
    let linked = [read("art.tsx")?, read("rock.tx")?, read("town.tiled-project")?].join("\x0c");
    let world = r#"{"maps": [{"fileName": "4", "x": -64, "y": 0}, {"fileName": "4", "x": 0, "y": 24}]}"#;
    let mut seeds = vec![read("castle.ldtk")?];
    for orientation in ["orthogonal", "isometric", "oblique", "staggered", "hexagonal"] {
        for map in [&xml, &json].map(|map| map.replacen("orthogonal", orientation, 1)) {
            seeds.extend([format!("{map}\x0c{linked}"), format!("{world}\x0c{linked}\x0c{map}")]);
        }
    }
    Ok(seeds.into_iter().map(String::into_bytes).collect())
}

/// Crowds and traffics whose units meet in narrow lanes, with searches under way.
fn saved_units() -> Result<Vec<Vec<u8>>> {
    let mut files = Vec::new();
    for mut map in giljabi_fuzz::unit_maps().iter().cloned() {
        let (mut traffic, top) = (Traffic::new(&map, 0.25)?, map.floors() - 1);
        for (from, to) in
            [((0, 2), (2, 2)), ((2, 2), (0, 4)), ((1, 2), (7, 0)), ((7, 3), (1, 2)), ((4, 0), (5, 4))]
        {
            let unit = traffic.add(&map, &traffic::Agent::new(), from)?;
            traffic.order(unit, Place::new(to, if from.0 > 2 { top } else { 0 }))?;
        }
        let mut crowd = Crowd::new(&map, 0.25).ok();
        if let Some(crowd) = &mut crowd {
            let units = crowd.add_group(&map, &crowd::Agent::new(), (0, 0), 9)?;
            crowd.order_group(&units[1..], &Order::to((5.5, 4.5)), Formation::Ranks(3))?;
            crowd.order(units[0], &Order::reach((7, 3)))?;
        }
        for work in [20, 100, 100, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000, 1000] {
            traffic.step(&map, &mut Budget::work(work))?;
            files.push(traffic.to_bytes());
            if let Some(crowd) = &mut crowd {
                crowd.step(&mut map, &mut Budget::work(work))?;
                files.push(crowd.to_bytes());
            }
        }
    }
    Ok(files)
}

/// With hub labels, landmarks and sightlines, fresh and edited.
fn saved_maps() -> Result<Vec<Vec<u8>>> {
    let mut files = Vec::new();
    for (layout, wrap) in [
        (Layout::Square, Wrap::None),
        (Layout::Square, Wrap::X),
        (Layout::Staggered(Stagger::OddRows), Wrap::None),
        (Layout::Hex(Stagger::OddColumns), Wrap::None),
    ] {
        let mut map = Map::builder(YARD.parse()?).layout(layout).wrap(wrap).build()?;
        map.bake(BakeOptions::from(ClassId::DEFAULT).any_angle())?;
        files.push(map.to_bytes());
        map.set((4, 3), Terrain::WALL)?;
        files.push(map.to_bytes());
    }
    Ok(files)
}

/// With a fog, a fight, a crowd and searches under way.
fn saved_worlds(rules: &[u8]) -> Result<Vec<Vec<u8>>> {
    let mut map: Map = YARD.parse()?;
    map.add_links([Link::new((0, 0), (7, 4), 1)])?;
    let large = map.add_class(Class::new().size(2))?;
    let mut world = World::new(map, 0.1)?;
    world.set_fog(1, Fog::new(world.map()).forget_after(9))?;
    let rules = world.add_rules(RulesFile::parse("rules", rules)?.into_table())?;
    let archer = UnitDef::new().sight(4.0).weapon(Weapon::new(9.0, 4.0, 0.3).missile(3.0)).rules(rules);
    world.spawn(&archer, (4.5, 0.5))?;
    world.spawn(&archer.side(1), (7.5, 0.5))?;
    let mut walkers = world.spawn_crowd(&UnitDef::new(), (0, 3), 9)?;
    walkers.push(world.spawn(&UnitDef::new().side(1).class(large), (5.0, 4.0))?);
    walkers.into_iter().try_for_each(|unit| world.send(unit, (7, 3)))?;
    let mut files = Vec::new();
    for work in [20, 100, 100, 1000, 1000, 1000, 1000, 1000, 1000, 1000] {
        world.tick(&mut Budget::work(work))?;
        files.push(world.to_bytes());
    }
    Ok(files)
}
