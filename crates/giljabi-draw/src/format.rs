//! The kinds of file, and the pace of an animation.

use std::path::Path;

use crate::canvas::{self, Film};
use crate::picture::{Page, Picture};

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Shapes and text, which stay sharp at any size.
    Svg,
    /// Pixels, with text in a font that is built in.
    Png,
    /// The same, in motion.
    Gif,
}

impl Format {
    /// The most frames of an animation. A longer one skips steps evenly.
    pub const MAX_FRAMES: usize = 200;

    /// The most pixels in all the frames together, so a large animation has fewer.
    pub const MAX_PIXELS: usize = 50_000_000;

    /// The format that a file's extension names, in either case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }

    /// The file of one picture.
    pub fn draw(self, picture: &Picture<'_>) -> Vec<u8> {
        self.film(0, |_| picture.clone())
    }

    /// The file of a picture that changes from step 0 to step `last`. A GIF plays the steps, and the other formats
    /// show the last, which also settles the layout and the legend. Each step must show the same map.
    ///
    /// `picture` is asked for the last step first, and then for earlier ones in rising order.
    pub fn film<'a>(self, last: usize, mut picture: impl FnMut(usize) -> Picture<'a>) -> Vec<u8> {
        let end = picture(last);
        let page = Page::of(&end, self == Self::Gif && last > 0);
        match self {
            Self::Svg => canvas::svg(&page.draw(&end)),
            Self::Png => canvas::png(&page.draw(&end).rasterise()),
            Self::Gif => {
                let [width, height] = page.size();
                let most = (Self::MAX_PIXELS / (width as usize * height as usize)).clamp(2, Self::MAX_FRAMES);
                let moving = last.min(most - 1);
                let delay = (USUAL_LENGTH / moving.max(1)).clamp(SHORTEST_DELAY, LONGEST_DELAY) as u16;
                let mut film = Film::new(width, height);
                for frame in 0..moving {
                    let step = (frame as u128 * last as u128 / moving as u128) as usize;
                    film.add(page.draw(&picture(step)).rasterise(), delay);
                }
                film.add(page.draw(&end).rasterise(), FINAL_DELAY);
                film.finish()
            }
        }
    }
}

// Times are in hundredths of a second, as in a GIF.
const USUAL_LENGTH: usize = 700;
const SHORTEST_DELAY: usize = 6;
const LONGEST_DELAY: usize = 40;
const FINAL_DELAY: u16 = 250;
