//! The kinds of file, and the pace of an animation.

use std::path::Path;

use crate::canvas::{self, Film};
use crate::picture::{Page, Picture};

/// A kind of picture file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// An SVG file holds shapes and text, which stay sharp at any size.
    Svg,
    /// A PNG file holds pixels. Its text uses a font that is built into this crate.
    Png,
    /// A GIF file looks like a PNG file, but is animated.
    Gif,
}

impl Format {
    /// The largest number of frames in an animation. An animation with more steps skips some of them, at even
    /// intervals.
    pub const MAX_FRAMES: usize = 200;

    /// The largest number of pixels in all the frames of an animation together. An animation with large frames
    /// therefore has fewer frames.
    pub const MAX_PIXELS: usize = 50_000_000;

    /// Returns the format that the file's extension names. The extension may be in upper or lower case.
    pub fn of(path: impl AsRef<Path>) -> Option<Self> {
        match path.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "gif" => Some(Self::Gif),
            _ => None,
        }
    }

    /// Draws one picture, and returns the contents of the file.
    pub fn draw(self, picture: &Picture<'_>) -> Vec<u8> {
        self.film(0, |_| picture.clone())
    }

    /// Draws a picture that changes from step 0 to step `last`, and returns the contents of the file.
    ///
    /// A GIF plays the steps in order. The other formats show only the last step. The last step also decides the
    /// layout and the legend of every frame. Each step must show the same map.
    ///
    /// This method calls `picture` for the last step first. It then calls it for earlier steps, in rising order.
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
