//! What a picture holds, before it is laid out.

use std::ops::RangeInclusive;

use crate::scene::{Scene, floor_heading};

/// A scene with a title and a legend. A picture can also hold several scenes of one map, side by side. A
/// [`Format`](crate::Format) turns the picture into a file.
///
/// ```
/// use giljabi::Map;
/// use giljabi_draw::{Format, Picture, Scene};
/// let map: Map = "...\n##.\n...".parse()?;
/// let scene = Scene::new(&map).path(&map.path((0, 0), (0, 2))?).start((0, 0)).goal((0, 2));
/// let file = Format::Svg.draw(&Picture::new("Round the wall", scene).caption("cost 6"));
/// assert!(String::from_utf8(file)?.contains(">Round the wall</text>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    pub(super) title: String,
    pub(super) caption: String,
    pub(super) panels: Vec<Panel<'a>>,
    pub(super) width: Option<u32>,
}

#[derive(Clone, Debug)]
pub(super) struct Panel<'a> {
    pub(super) heading: String,
    pub(super) note: String,
    pub(super) scene: Scene<'a>,
}

/// One floor of a panel.
pub(super) struct Slot<'a> {
    pub(super) heading: String,
    pub(super) note: &'a str,
    pub(super) scene: &'a Scene<'a>,
}

impl<'a> Picture<'a> {
    /// The range of widths, in pixels, that [`Picture::width`] accepts.
    pub const WIDTHS: RangeInclusive<u32> = 320..=4096;

    /// Creates a picture of one scene.
    pub fn new(title: impl Into<String>, scene: Scene<'a>) -> Self {
        Self::side_by_side(title, [(String::new(), String::new(), scene)])
    }

    /// Creates a picture of several scenes of one map. Each item of `panels` is a heading, a note and a scene.
    pub fn side_by_side(
        title: impl Into<String>,
        panels: impl IntoIterator<Item = (String, String, Scene<'a>)>,
    ) -> Self {
        let panels =
            panels.into_iter().map(|(heading, note, scene)| Panel { heading, note, scene }).collect();
        Self { title: title.into(), caption: String::new(), panels, width: None }
    }

    /// Each of these floors of the first panel, then of the second, and so on.
    pub(super) fn slots<'b>(&'b self, floors: &'b [u16]) -> impl Iterator<Item = Slot<'b>> {
        self.panels.iter().flat_map(move |Panel { heading, note, scene }| {
            floors.iter().map(move |&floor| Slot {
                heading: floor_heading(scene.map, heading, floor),
                note: if floor == floors[0] { note } else { "" },
                scene,
            })
        })
    }

    /// Sets the text under the title.
    #[must_use]
    pub fn caption(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }

    /// Draws the picture as large as possible within this width. A width outside [`Picture::WIDTHS`] is changed to
    /// the nearest one inside that range.
    #[must_use]
    pub fn width(self, pixels: u32) -> Self {
        Self { width: Some(pixels.clamp(*Self::WIDTHS.start(), *Self::WIDTHS.end())), ..self }
    }
}
