//! Shapes as SVG.

use std::fmt;

use base64::prelude::{BASE64_STANDARD, Engine};
use quick_xml::escape::escape;
use tiny_skia::{Color, Pixmap};

use super::indexed::png;
use super::raster;
use super::shapes::{Align, Canvas, Colour, Pen, Pixel, Shape};

/// With more points than this a file takes megabytes and a viewer seconds, so the shapes become one bitmap.
const MOST_POINTS: usize = 150_000;

pub(crate) fn svg(canvas: &Canvas) -> Vec<u8> {
    Document(canvas).to_string().into_bytes()
}

struct Document<'a>(&'a Canvas);

impl fmt::Display for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Canvas { size: [width, height], title, shapes, .. } = self.0;
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" stroke-linecap=\"round\" stroke-linejoin=\"round\" \
             font-family=\"Hack, 'DejaVu Sans Mono', Menlo, Consolas, monospace\">\n\
             <title>{}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>",
            escape(title)
        )?;
        if shapes.iter().map(Shape::points).sum::<usize>() <= MOST_POINTS {
            shapes.iter().try_for_each(|shape| shape.fmt(f))?;
        } else {
            let (texts, others): (Vec<_>, Vec<_>) =
                shapes.iter().partition(|shape| matches!(shape, Shape::Text(..)));
            let mut bitmap = Pixmap::new(*width, *height).ok_or(fmt::Error)?;
            bitmap.fill(Color::WHITE);
            others.into_iter().for_each(|shape| raster::paint(&mut bitmap, shape));
            Shape::Bitmap(bitmap, [0.0; 2]).fmt(f)?;
            texts.into_iter().try_for_each(|shape| shape.fmt(f))?;
        }
        writeln!(f, "</svg>")
    }
}

impl Shape {
    fn points(&self) -> usize {
        match self {
            Self::Boxes(boxes, _) => 2 * boxes.len(),
            Self::Polygons(lines, _) | Self::Lines(lines, _) => lines.iter().map(Vec::len).sum(),
            Self::Discs(centres, ..) => centres.len(),
            Self::Text(..) | Self::Bitmap(..) => 1,
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            _ if self.points() == 0 => Ok(()),
            Self::Boxes(boxes, colour) => {
                write!(f, r#"<path fill="{colour}" shape-rendering="crispEdges" d=""#)?;
                for [x, y, width, height] in boxes.iter().map(|area| area.map(f32::round)) {
                    write!(f, "M{x} {y}h{width}v{height}h-{width}z")?;
                }
                writeln!(f, r#""/>"#)
            }
            Self::Polygons(polygons, colour) => {
                writeln!(f, r#"<path fill="{colour}" d="{}"/>"#, Data(polygons))
            }
            Self::Lines(lines, pen) => writeln!(f, r#"<path {pen} d="{}"/>"#, Data(lines)),
            Self::Discs(centres, radius, colour) => {
                // A line of no length with round ends is a disc, in a quarter of the bytes.
                write!(f, r#"<path {} d=""#, Pen::new(*colour, 2.0 * radius))?;
                centres.iter().try_for_each(|&[x, y]| write!(f, "M{} {}h0", tenths(x), tenths(y)))?;
                writeln!(f, r#""/>"#)
            }
            Self::Text(text, [x, y], lettering) => {
                let (size, colour) = (tenths(lettering.size), lettering.colour);
                let anchor = match lettering.align {
                    Align::Left => "",
                    Align::Centre => r#" text-anchor="middle""#,
                    Align::Right => r#" text-anchor="end""#,
                };
                let weight = if lettering.is_bold { r#" font-weight="bold""# } else { "" };
                let (x, text) = (tenths(*x), escape(text));
                writeln!(
                    f,
                    r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{anchor}{weight}>{text}</text>"#
                )
            }
            Self::Bitmap(bitmap, [x, y]) => writeln!(
                f,
                "<image x=\"{x}\" y=\"{y}\" width=\"{}\" height=\"{}\" style=\"image-rendering:pixelated\" \
                 href=\"data:image/png;base64,{}\"/>",
                bitmap.width(),
                bitmap.height(),
                BASE64_STANDARD.encode(png(bitmap))
            ),
        }
    }
}

struct Data<'a>(&'a [Vec<Pixel>]);

impl fmt::Display for Data<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, &[x, y]) in self.0.iter().flat_map(|line| line.iter().enumerate()) {
            write!(f, "{}{} {}", if place == 0 { 'M' } else { ' ' }, tenths(x), tenths(y))?;
        }
        Ok(())
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl fmt::Display for Pen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, r#"fill="none" stroke="{}" stroke-width="{}""#, self.colour, tenths(self.width))?;
        if self.opacity < 1.0 {
            write!(f, r#" stroke-opacity="{}""#, self.opacity)?;
        }
        let dashes = self.dashes().map(|dashes| dashes.map(tenths));
        dashes.map_or(Ok(()), |[dash, gap]| write!(f, r#" stroke-dasharray="{dash} {gap}""#))
    }
}

fn tenths(length: f32) -> f32 {
    (length * 10.0).round() / 10.0
}
