//! A list of shapes in pixels, which knows nothing of maps, and its three kinds of file.

mod font;
mod indexed;
mod raster;
mod shapes;
mod svg;

pub(crate) use font::text_width;
pub(crate) use indexed::{Film, png};
pub(crate) use shapes::{Align, Canvas, Colour, Lettering, Pen, Pixel};
pub(crate) use svg::svg;
