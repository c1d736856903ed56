//! Floors, stairs, edges, the ends of turns, and cells that end a move.

use giljabi::{Class, ClassId, Edge, Layout, Map, MapBuilder, Place, Query, Stagger, Wrap};
use giljabi_draw::{Format, Picture, Scene, Terminal};

fn text(scene: &Scene<'_>) -> String {
    Terminal::new(80, 24).draw(scene)
}

fn svg(scene: Scene<'_>) -> String {
    String::from_utf8(Format::Svg.draw(&Picture::new("", scene))).unwrap()
}

/// Whether the picture has these words as a heading, a tag or an entry of the legend.
fn says(svg: &str, words: &str) -> bool {
    svg.contains(&format!(">{words}</text>"))
}

fn fenced(layout: Layout) -> Map {
    let mut map = "....\n....\n....".parse::<MapBuilder>().unwrap().layout(layout).build().unwrap();
    map.add_edges(Edge::new((0, 0), (1, 0)).closed().both_ways()).unwrap();
    map.add_edges(Edge::new((3, 1), (3, 2)).closed().both_ways()).unwrap();
    map.add_edges(Edge::new((1, 1), (1, 2)).extra_cost(2).both_ways()).unwrap();
    let [cliff, belt, curtain] =
        [[(2, 0), (3, 0)], [(0, 1), (1, 1)], [(1, 2), (2, 2)]].map(|[a, b]| Edge::new(a, b));
    map.add_edges([cliff.closed(), belt.fixed_cost(1), curtain.opaque()]).unwrap();
    map
}

#[test]
fn a_path_shows_on_each_floor_with_its_stairs_and_turns() {
    let map: Map = "...>\n#>..\n---\n.#.<\n.=..\n---\n....\n.<..".parse().unwrap();
    let (start, goal) = ((0, 0), Place::new((3, 0), 2));
    let path = map.find(&Query::new(start, goal).per_turn(5)).unwrap().into_path().unwrap();
    let scene = Scene::new(&map).path(&path).start(start).goal(goal).stop_at([Place::new((0, 0), 1)]);
    insta::assert_snapshot!(text(&scene), @r"
    floor 0   floor 1   floor 2
    S*.>      !#.<      ...G
    #>..      .=..      .<T.
    ");
    let svg = svg(scene);
    for words in ["floor 0", "floor 2", "to 2", "stairs both ways", "end of turn 1", "ends a move"] {
        assert!(says(&svg, words), "{words}");
    }
}

#[test]
fn of_many_floors_only_those_with_marks_show() {
    let map: Map = ["..\n"; 40].join("---\n").parse().unwrap();
    let scene = Scene::new(&map).start(Place::new((0, 0), 7)).goal(Place::new((1, 0), 39));
    assert_eq!(text(&scene), "floor 7    floor 39\nS.         .G\n(2 of the 40 floors)\n");
    let everywhere = svg(scene.explored((0..=40).map(|floor| Place::new((0, 0), floor))));
    let shown: Vec<_> = (0..40).filter(|floor| says(&everywhere, &format!("floor {floor}"))).collect();
    assert_eq!(shown, (0..15).chain([39]).collect::<Vec<_>>());
    assert!(everywhere.contains("16 of the 40 floors"));
}

#[test]
fn edges_are_letters_between_the_cells() {
    insta::assert_snapshot!(text(&Scene::new(&fenced(Layout::Square))), @r"
    .|. .(.

    .+. . .
      ~   -
    . .:. .
    (between cells: | - / \ is a closed edge, and ) ( v ^ is open only that way)
    (between cells: ~ costs extra, + has a fixed cost, and : blocks sight)
    ");
    insta::assert_snapshot!(text(&Scene::new(&fenced(Layout::Hex(Stagger::OddRows)))), @r"
    . | .   . ( .

      . + .   .   .
         ~       \
    .   . : .   .
    (between cells: | - / \ is a closed edge, and ) ( v ^ is open only that way)
    (between cells: ~ costs extra, + has a fixed cost, and : blocks sight)
    ");
    let cramped = Terminal::new(4, 3).draw(&Scene::new(&fenced(Layout::Square)));
    assert_eq!(cramped, "....\n....\n....\n(no room to show the edges between cells)\n");
}

#[test]
fn a_picture_has_each_kind_of_edge_on_every_layout() {
    let kinds =
        ["closed edge", "edge with an extra cost", "step with a fixed cost", "edge that blocks sight"];
    for layout in [
        Layout::Square,
        Layout::Isometric,
        Layout::Hex(Stagger::OddRows),
        Layout::Staggered(Stagger::OddRows),
    ] {
        let map = fenced(layout);
        let svg = svg(Scene::new(&map));
        assert!(kinds.iter().chain(&["open only this way"]).all(|words| says(&svg, words)), "{layout:?}");
    }
}

#[test]
fn only_the_edges_of_the_default_class_show() {
    let mut map = Map::new(4, 1).unwrap();
    let cart = map.add_class(Class::new()).unwrap();
    let (gate, hedge) = (Edge::new((0, 0), (1, 0)), Edge::new((2, 0), (3, 0)));
    map.add_edges([gate.closed(), gate.only_for([ClassId::DEFAULT]), hedge.closed().only_for([cart])])
        .unwrap();
    assert!(text(&Scene::new(&map)).starts_with(". . . .\n"));
    assert!(!says(&svg(Scene::new(&map)), "closed edge"));
}

#[test]
fn a_fence_across_a_wrapped_border_is_drawn_at_both_sides() {
    let mut map = Map::builder("....".parse().unwrap()).wrap(Wrap::X).build().unwrap();
    map.add_edges(Edge::new((3, 0), (0, 0)).closed().both_ways()).unwrap();
    let svg = svg(Scene::new(&map));
    let fences = svg.split('<').find(|element| element.contains("#5a2d0c")).unwrap();
    assert_eq!(fences.matches('M').count(), 2, "{fences}");
}
