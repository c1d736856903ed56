//! The three kinds of file, read back.

use std::io::Cursor;

use giljabi::{
    Algorithm, Budget, Cell, Class, Finder, Layout, Map, Projection, Query, Rect, Stagger, Terrain, Tiles,
    Wrap,
};
use giljabi_draw::{Format, Picture, Scene, Trace};
use quick_xml::events::Event;

type Rgb = [u8; 3];

const WALL: Rgb = [0x32, 0x3c, 0x4d];
const FLOOR: Rgb = [0xf5, 0xf3, 0xee];
const BLUE: Rgb = [0xa9, 0xd5, 0xf2];
const YELLOW: Rgb = [0xfb, 0xd9, 0x64];
const VERMILION: Rgb = [0xd5, 0x4a, 0x00];

const STAGGERS: [Stagger; 4] =
    [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];

#[derive(Clone, PartialEq)]
struct Image {
    width: usize,
    pixels: Vec<Rgb>,
}

impl Image {
    fn of(picture: &Picture<'_>) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(Format::Png.draw(picture)));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width as usize;
        Self { width, pixels: bytes.as_chunks().0.to_vec() }
    }

    /// How many frames a GIF has, and what is on the screen after them all.
    fn played(gif: &[u8]) -> (usize, Self) {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(gif).unwrap();
        let width = usize::from(decoder.width());
        let (mut frames, mut pixels) = (0, vec![[0; 3]; width * usize::from(decoder.height())]);
        while let Some(frame) = decoder.read_next_frame().unwrap() {
            let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
            for (place, &[red, green, blue, opacity]) in frame.buffer.as_chunks().0.iter().enumerate() {
                if opacity > 0 {
                    pixels[(top + place / across) * width + left + place % across] = [red, green, blue];
                }
            }
            frames += 1;
        }
        (frames, Self { width, pixels })
    }

    fn places(&self, colour: Rgb) -> impl Iterator<Item = [usize; 2]> {
        let places = self.pixels.iter().enumerate().filter(move |(_, pixel)| **pixel == colour);
        places.map(|(place, _)| [place % self.width, place / self.width])
    }
}

/// Each piece of text in an SVG with its place, by an XML parser.
fn texts(picture: &Picture<'_>) -> Vec<(String, [f32; 2])> {
    let file = String::from_utf8(Format::Svg.draw(picture)).unwrap();
    let (mut reader, mut texts, mut place) = (quick_xml::Reader::from_str(&file), Vec::new(), None);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if tag.name().as_ref() == b"text" => {
                let number =
                    |name| tag.try_get_attribute(name).unwrap().unwrap().unescape_value().unwrap().parse();
                place = Some(["x", "y"].map(|name| number(name).unwrap()));
            }
            Event::Text(text) => {
                texts.extend(place.take().map(|at| (text.unescape().unwrap().into_owned(), at)));
            }
            Event::Eof => return texts,
            _ => {}
        }
    }
}

fn says(picture: &Picture<'_>, words: &str) -> bool {
    texts(picture).iter().any(|(text, _)| text == words)
}

fn trace(map: &Map, query: &Query) -> Trace {
    let (mut finder, mut trace) = (Finder::new(), Trace::new());
    finder.start(map, query).unwrap();
    assert!(
        finder
            .step_observed(map, &mut Budget::unlimited(), |event| trace.record(event))
            .unwrap()
            .path()
            .is_some()
    );
    trace
}

#[test]
fn each_cell_is_drawn_where_its_layout_puts_it() {
    let staggered =
        STAGGERS.into_iter().flat_map(|stagger| [Layout::Hex(stagger), Layout::Staggered(stagger)]);
    for layout in staggered.chain([Layout::Square, Layout::Isometric]) {
        // Shapes, then a bitmap; the odd origin changes which lines are shifted.
        for (side, origin) in [(7, [0, 0]), (8, [-3, 2_000_000_001]), (150, [1, -1])] {
            let mut map = Map::builder(Tiles::filled(side, side, Terrain::OPEN).unwrap());
            map = map.layout(layout).origin(origin);
            let mut map = map.build().unwrap();
            let is_wall = |Cell { x, y }| (i64::from(x) + 2 * i64::from(y)) % 5 == 0;
            let walls: Vec<_> = map.bounds().cells().filter(|&cell| is_wall(cell)).collect();
            walls.into_iter().for_each(|cell| map.set(cell, Terrain::WALL).unwrap());
            let image = Image::of(&Picture::new("", Scene::new(&map)));

            // Stretch the library's own projection over the drawn map, which ends above the legend's one line.
            let bottom = image.pixels.len() / image.width - 40;
            let drawn: Vec<_> =
                image.places(WALL).chain(image.places(FLOOR)).filter(|at| at[1] < bottom).collect();
            let near = |cell: Cell| [cell.x - (origin[0] & !1), cell.y - (origin[1] & !1)];
            let plain = Projection::new(layout, [1.0, 1.0]).unwrap();
            let corners: Vec<_> = map.bounds().cells().flat_map(|cell| plain.outline(near(cell))).collect();
            let stretches = [0, 1].map(|axis| {
                let (parts, pixels) =
                    (corners.iter().map(|at| at[axis]), drawn.iter().map(|at| at[axis] as f32));
                let [low, first] =
                    [parts.clone().fold(f32::MAX, f32::min), pixels.clone().fold(f32::MAX, f32::min)];
                let [high, last] = [parts.fold(f32::MIN, f32::max), pixels.fold(f32::MIN, f32::max)];
                move |part: f32| (first + (part - low) / (high - low) * (last + 1.0 - first)) as usize
            });
            for cell in map.bounds().cells() {
                let [x, y] = [0, 1].map(|axis| stretches[axis](plain.centre(near(cell))[axis]));
                let expected = if is_wall(cell) { WALL } else { FLOOR };
                assert_eq!(
                    image.pixels[y * image.width + x],
                    expected,
                    "{layout:?}, side {side}, cell {cell}"
                );
            }
        }
    }
}

#[test]
fn the_textbook_view_has_each_number_in_its_corner() {
    let map: Map = "......".parse().unwrap();
    let trace = trace(&map, &Query::new((0, 0), (5, 0)).algorithm(Algorithm::AStar));
    let texts = texts(&Picture::new("", Scene::new(&map).search(&trace, 3)));
    let third = texts.iter().position(|(text, _)| text == "#3").unwrap();
    let [(f, top_left), (_, top_right), (g, bottom_left), (h, bottom_right)] = &texts[third - 1..third + 3]
    else {
        unreachable!()
    };
    assert_eq!([f, g, h], ["5", "2", "3"]);
    assert!(top_left[0] < top_right[0] && top_left[1] < bottom_left[1]);
    assert_eq!(
        [*bottom_left, *bottom_right],
        [[top_left[0], bottom_right[1]], [top_right[0], bottom_left[1]]]
    );
    assert!(texts.iter().all(|(text, _)| text != "#4"), "the fourth cell is open, not yet expanded");
}

#[test]
fn any_title_stays_text() {
    let map: Map = "..".parse().unwrap();
    let picture = Picture::new("<a href='x'>&amp;\"\u{7}길", Scene::new(&map)).caption("]]></text>");
    assert!(says(&picture, "<a href='x'>&amp;\"\u{fffd}길") && says(&picture, "]]></text>"));
    assert!(Image::of(&picture) != Image::of(&Picture::new("", Scene::new(&map)).caption("]]></text>")));
}

#[test]
fn a_long_animation_keeps_to_the_limit_and_ends_as_the_still() {
    let map = Map::new(40, 20).unwrap();
    let trace = trace(&map, &Query::new((0, 0), (39, 19)).algorithm(Algorithm::Dijkstra));
    let picture = |step| Picture::new("wave", Scene::new(&map).search(&trace, step)).width(320);
    let (frames, end) = Image::played(&Format::Gif.film(700, picture));
    assert_eq!(frames, Format::MAX_FRAMES);
    let still = Image::of(&picture(700));
    for colour in [FLOOR, BLUE, YELLOW] {
        assert!(end.places(colour).count() > 1000 && end.places(colour).eq(still.places(colour)));
    }
    assert_eq!(Image::played(&Format::Gif.film(5, picture)).0, 6);
}

#[test]
fn a_failure_shows_both_regions_and_a_gap_that_is_too_narrow() {
    let rows = ".....#.....\n.....#.....\n...........\n...........\n.....#.....";
    for layout in [Layout::Square, Layout::Isometric] {
        let map =
            Map::builder(rows.parse().unwrap()).layout(layout).class(Class::new().size(3)).build().unwrap();
        let picture = Picture::new("", Scene::new(&map).start((0, 0)).goal((8, 0)).why_no_path());
        assert!(says(&picture, "size 2 fits here, not 3"));
        let image = Image::of(&picture);
        assert!([BLUE, YELLOW, VERMILION].iter().all(|&colour| image.places(colour).count() > 4000));
    }
    let map: Map = rows.parse().unwrap();
    let ends = || Scene::new(&map).start((0, 0));
    let avoiding = Picture::new("", ends().goal((8, 0)).avoid([(5, 2), (5, 3)]).why_no_path());
    assert!(says(&avoiding, "cut off, with the goal") && !says(&avoiding, "gap too narrow"));
    assert!(says(&Picture::new("", ends().goal((5, 0)).why_no_path()), "the goal is blocked"));
}

#[test]
fn obstacles_are_labelled_with_their_borders() {
    let map: Map = "#....#.\n#.#..#.\n.....#.".parse().unwrap();
    let picture = Picture::new("", Scene::new(&map).areas());
    for words in ["NS 12", "0", "region of 12 cells", "region of 3 cells"] {
        assert!(says(&picture, words), "{words}");
    }
}

#[test]
fn a_wrapped_path_does_not_cross_the_map_as_a_solid_line() {
    let map = Map::builder(Tiles::filled(20, 1, Terrain::OPEN).unwrap()).wrap(Wrap::X).build().unwrap();
    let picture = Picture::new("", Scene::new(&map).path(&map.path((1, 0), (18, 0)).unwrap()));
    assert!(says(&picture, "link or wrap"));
}

#[test]
fn a_large_map_is_cropped_to_a_short_path_or_else_shrunk() {
    let mut map = Map::new(5000, 40).unwrap();
    map.fill(Rect::new((110, 0), (1, 30)), Terrain::WALL).unwrap();
    let scene = Scene::new(&map).path(&map.path((100, 20), (120, 20)).unwrap());
    assert!(says(&Picture::new("", scene), "Shown: the 53×36 cells from 84,4."));
    let whole = Picture::new("", Scene::new(&map));
    assert!(says(&whole, "Shown in blocks of 3×3 cells.") && Image::of(&whole).width <= 2140);
}

#[test]
fn no_shape_of_map_or_count_of_panels_is_too_odd() {
    for (width, height) in [(1, 1), (1, 9000), (9000, 1)] {
        for layout in [Layout::Square, Layout::Isometric, Layout::Hex(Stagger::EvenColumns)] {
            let map = Map::builder(Tiles::filled(width, height, Terrain::WALL).unwrap()).layout(layout);
            let map = map.build().unwrap();
            for count in [0, 1, 7] {
                let scene = Scene::new(&map).areas().start((0, 0)).goal((i32::MIN, i32::MAX)).why_no_path();
                let panels = vec![("heading".repeat(9), "note".to_owned(), scene); count];
                assert!(Image::of(&Picture::side_by_side("title".repeat(99), panels).width(0)).width <= 320);
            }
        }
    }
}
