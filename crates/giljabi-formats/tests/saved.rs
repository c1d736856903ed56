//! giljabi's own file.

use std::fs;
use std::path::Path;

use giljabi::{
    BakeKind, Class, ClassId, Edge, Freshness, Layout, Link, Map, Moves, Place, Query, Stagger, Terrain, Wrap,
};
use giljabi_formats::{Legend, MapFile, check_save_path, load_map, read_map, save_map};

/// Files that the first release wrote. They are never to be written again: users have files like them.
fn version_1(name: &str) -> Map {
    load_map(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version_1").join(name)).unwrap()
}

fn second_class() -> ClassId {
    Map::new(1, 1).unwrap().add_class(Class::new()).unwrap()
}

fn cost(map: &Map, class: ClassId, from: (i32, i32), to: (i32, i32)) -> Option<f64> {
    map.find(&Query::new(from, to).class(class)).unwrap().path().map(|path| path.cost().to_f64())
}

fn whole_bake(map: &Map, class: ClassId) -> BakeKind {
    assert_eq!(map.freshness(class), Some(Freshness::Whole));
    map.attached(class).unwrap().kind()
}

#[test]
fn a_version_1_file_with_hub_labels_opens() {
    let (map, large) = (version_1("yard.giljabi"), second_class());
    assert_eq!(map.tiles(), "......\n.###..\n...#..\n...#..".parse().unwrap());
    assert_eq!(map.class(large), Some(&Class::new().moves(Moves::Four).size(2)));
    assert_eq!([ClassId::DEFAULT, large].map(|class| whole_bake(&map, class)), [BakeKind::HubLabels; 2]);
    assert_eq!(cost(&map, ClassId::DEFAULT, (2, 2), (4, 3)), Some(11.0));
    assert_eq!([(4, 2), (0, 2)].map(|goal| cost(&map, large, (4, 0), goal)), [Some(2.0), None]);
    assert!(map.attached(ClassId::DEFAULT).unwrap().has_any_angle());
    assert_eq!(map.any_angle_path([3.0, 2.0], [4.0, 4.0]).unwrap().cost().to_f64(), 9.0);
}

#[test]
fn a_version_1_file_with_links_and_landmarks_opens() {
    let (map, duck) = (version_1("ferry.giljabi"), second_class());
    assert_eq!(map.tiles(), "..#.5..#\n..#.5..#".parse().unwrap());
    assert_eq!(
        (map.origin(), map.layout(), map.wrap()),
        ((-3, 10).into(), Layout::Hex(Stagger::OddRows), Wrap::Y)
    );
    assert_eq!(map.links().collect::<Vec<_>>(), [Link::new((-2, 10), (0, 10), 7)]);
    assert_eq!(map.class(duck), Some(&Class::new().cost(Terrain::new(5), 2)));
    assert!(matches!(whole_bake(&map, ClassId::DEFAULT), BakeKind::Landmarks(_)));
    assert!(map.attached(duck).is_none());
    assert_eq!(
        [ClassId::DEFAULT, duck].map(|class| cost(&map, class, (-3, 10), (3, 10))),
        [Some(15.0), Some(12.0)]
    );
    assert_eq!(cost(&map, duck, (3, 10), (-3, 10)), None);
}

#[test]
fn a_version_2_file_with_floors_edges_and_places_opens() {
    let map = load_map(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version_2/mill.giljabi")).unwrap();
    let (at, cat) = (|x, y, floor| Place::new((x, y), floor), second_class());
    assert!(map.floor_tiles().eq(["....\n.#3.", "....\n#..."].map(|rows| rows.parse().unwrap())));
    assert_eq!((map.origin(), map.class(cat)), ((-1, 0).into(), Some(&Class::new().diagonals_cost_one())));
    let [fence, _] = Edge::new(at(0, 0, 1), at(1, 0, 1)).closed().opaque().both_ways();
    let river = Edge::new(at(0, 0, 0), at(1, 0, 0)).extra_cost(5);
    let belt = Edge::new(at(2, 1, 0), at(1, 1, 0)).fixed_cost(1).only_for([cat]);
    assert_eq!(map.edges().count(), 4);
    assert!([fence, river, belt].iter().all(|edge| map.edges().any(|own| own == *edge)));
    assert!(map.place_names().eq(["Sacks", "문"]));
    assert_eq!(map.places("Sacks"), [at(-1, 0, 1), at(2, 1, 1)]);
    assert!(matches!(whole_bake(&map, ClassId::DEFAULT), BakeKind::Landmarks(_)));
    let to_sacks = |class| {
        let query = Query::new(map.places("문")[0], map.places("Sacks")[0]).class(class);
        map.find(&query).unwrap().path().map(|path| path.cost().to_f64().round())
    };
    // Only the cat may take the link beside the door. Others cross the river, climb the stairs and pass the fence.
    assert_eq!([ClassId::DEFAULT, cat].map(to_sacks), [Some(13.0), Some(2.0)]);
}

#[test]
fn places_need_no_new_version_and_follow_the_map() {
    let bytes =
        MapFile::parse("a", b"G.S\n..G").unwrap().into_builder().origin((-5, 7)).build().unwrap().to_bytes();
    assert_eq!(bytes[12..16], 1_u32.to_le_bytes());
    let file = MapFile::parse("a", &bytes).unwrap();
    assert_eq!(
        (file.start().unwrap(), file.goals()),
        (Some((-3, 7).into()), &[(-5, 7).into(), (-3, 8).into()][..])
    );
    assert_eq!(file.to_string(), "G.S\n..G\n");
    assert!(file.place("G").unwrap_err().cause().ends_with("2 places have the name \"G\": (-5,7), (-3,8)"));
    assert!(file.place("g").unwrap_err().cause().ends_with("the map has \"G\", \"S\""));
    let mut map = file.into_map_with(Class::new(), Layout::Square, Wrap::X).unwrap();
    assert!(map.set_places("S", [(-3, 8), (0, 0)]).is_err());
    assert_eq!(map.places("S"), [Place::from((-3, 7))]);
    map.set_places("S", [(0, 0); 0]).unwrap();
    assert!(map.place_names().eq(["G"]));
}

#[test]
fn other_rules_keep_the_links_the_classes_and_the_bakes_that_fit() {
    let with = |name, class: Class, wrap| {
        let file = MapFile::parse(name, &version_1(name).to_bytes()).unwrap();
        let layout = file.layout().unwrap();
        file.into_map_with(class, layout, wrap).unwrap()
    };
    let baked = |map: Map| [ClassId::DEFAULT, second_class()].map(|class| map.attached(class).is_some());
    assert_eq!(baked(with("yard.giljabi", Class::new(), Wrap::None)), [true, true]);
    assert_eq!(baked(with("yard.giljabi", Class::new().size(2), Wrap::None)), [false, true]);
    assert_eq!(baked(with("yard.giljabi", Class::new(), Wrap::X)), [false, false]);
    let ferry = with("ferry.giljabi", Class::new(), Wrap::None);
    assert_eq!((ferry.wrap(), cost(&ferry, second_class(), (-3, 10), (3, 10))), (Wrap::None, Some(12.0)));
}

#[test]
fn a_saved_map_is_known_under_any_name_and_takes_no_legend() {
    let (folder, map) = (tempfile::tempdir().unwrap(), version_1("ferry.giljabi"));
    for name in ["a", "a.csv", "a.png", "a.tmx", "a.map"] {
        let path = folder.path().join(name);
        assert_eq!(save_map(&path, &map).unwrap(), path.metadata().unwrap().len());
        assert_eq!(read_map(&path).unwrap().into_map().unwrap().to_bytes(), map.to_bytes());
        assert!(Legend::new().walls("1").read(&path).unwrap_err().cause().contains("settled"));
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 5);
}

#[test]
fn a_cut_or_rewritten_file_is_called_damaged() {
    let bytes = version_1("yard.giljabi").to_bytes();
    let as_text: Vec<u8> = bytes.iter().copied().filter(|&byte| byte != b'\r').collect();
    for spoilt in [&bytes[..9], &bytes[..bytes.len() - 1], &as_text] {
        assert!(MapFile::parse("a", spoilt).unwrap_err().cause().contains("damaged"));
    }
}

#[test]
fn a_path_that_cannot_be_written_is_refused_and_a_check_leaves_nothing() {
    let folder = tempfile::tempdir().unwrap();
    for path in ["", "missing/a", "missing/"] {
        assert!(check_save_path(folder.path().join(path)).unwrap_err().cause().starts_with("cannot write"));
    }
    check_save_path(folder.path().join("a")).unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
#[cfg(unix)]
fn a_new_file_has_ordinary_permissions_and_an_old_one_keeps_its_own_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, map) = (tempfile::tempdir().unwrap(), version_1("yard.giljabi"));
    let [new, old, link] = ["new", "old", "link"].map(|name| folder.path().join(name));
    let mode = |path: &Path| path.metadata().unwrap().permissions().mode() & 0o777;
    fs::write(&old, "").unwrap();
    save_map(&new, &map).unwrap();
    assert_eq!(mode(&new), mode(&old));

    fs::set_permissions(&old, PermissionsExt::from_mode(0o640)).unwrap();
    symlink(&old, &link).unwrap();
    save_map(&link, &map).unwrap();
    assert_eq!((mode(&old), link.is_symlink(), fs::read(&old).unwrap()), (0o640, true, map.to_bytes()));
}
