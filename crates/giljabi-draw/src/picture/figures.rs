//! How each line, piece and mark looks, on the map and in the legend alike.

use super::palette::{self, BLUE, FAINT_INK, GREEN, INK, UNKNOWN_WALL, VERMILION, WALL};
use crate::canvas::{Align, Canvas, Colour, Lettering, Pen, Pixel};
use crate::scene::{Mark, Piece, Stroke};

/// `scale` is the pixels across a cell.
pub(super) fn strokes(canvas: &mut Canvas, stroke: Stroke, lines: Vec<Vec<Pixel>>, scale: f32) {
    let width = |share: f32, least: f32, most: f32| (scale * share).clamp(least, most);
    // An even width has sharp edges on the line between two pixels.
    let wall = if scale < 8.0 {
        1.0
    } else if scale < 30.0 {
        2.0
    } else {
        4.0
    };
    let dashed = |pen| Pen { is_dashed: true, ..pen };
    // A path that winds over the whole of a large map would be one blot if it were drawn boldly.
    let is_dense = scale < 4.0 && lines.iter().map(Vec::len).sum::<usize>() > 4_000;
    let pen = match stroke {
        Stroke::Edge => Pen { opacity: 0.55, ..Pen::new(BLUE, width(0.08, 0.5, 1.5)) },
        Stroke::UnknownWall => Pen::new(UNKNOWN_WALL, wall),
        Stroke::Wall => Pen::new(WALL, wall),
        Stroke::Trail => Pen::new(BLUE, width(0.18, 2.0, 4.0)),
        Stroke::Plan => dashed(Pen::new(VERMILION, width(0.16, 1.5, 4.0))),
        Stroke::Hop => dashed(Pen::new(VERMILION, width(0.1, 1.0, 2.0))),
        Stroke::Path if is_dense => Pen::new(VERMILION, width(0.5, 0.5, 1.0)),
        Stroke::Path => Pen::new(VERMILION, width(0.26, 2.5, 6.0)),
        Stroke::Missile => Pen::new(INK, width(0.08, 1.0, 2.0)),
    };
    if stroke == Stroke::Path && !is_dense {
        canvas.lines(lines.clone(), Pen::new(Colour::WHITE, pen.width + 2.0));
    }
    canvas.lines(lines, pen);
}

pub(super) fn pieces(canvas: &mut Canvas, piece: Piece, centres: Vec<Pixel>, radius: f32) {
    let radius = radius.max(1.0);
    match piece {
        Piece::Corner => canvas.discs(centres, radius.min(5.0), BLUE),
        Piece::Fallen(side) => {
            let colour = palette::side(side).toward(palette::FLOOR, 0.6);
            crosses(canvas, &centres, radius * 0.6, Pen::new(colour, (radius * 0.35).max(0.7)));
        }
        Piece::Unit(side) => canvas.discs(centres, radius, palette::side(side)),
        Piece::Archer(side) => {
            canvas.discs(centres.clone(), radius, palette::side(side));
            canvas.discs(centres, radius * 0.45, Colour::WHITE);
        }
        Piece::Queen if radius < 4.0 => canvas.discs(centres, radius.max(1.5), INK),
        Piece::Queen => crowns(canvas, &centres, radius),
        Piece::Walker => {
            let radius = radius.max(4.0);
            canvas.discs(centres.clone(), radius + 1.5, Colour::WHITE);
            canvas.discs(centres.clone(), radius, VERMILION);
            canvas.discs(centres, radius * 0.35, Colour::WHITE);
        }
    }
}

/// The ends, and the cells to pass, to avoid or to stop at.
pub(super) fn marks(canvas: &mut Canvas, mark: Mark, centres: Vec<Pixel>, radius: f32) {
    let (colour, letter) = match mark {
        Mark::Start => (GREEN, "S".to_owned()),
        Mark::Goal => (INK, "G".to_owned()),
        Mark::Stop => (FAINT_INK, "V".to_owned()),
        Mark::TurnEnd(turn) => (VERMILION, turn.to_string()),
        Mark::EndsMove => return stop_signs(canvas, &centres, radius),
        _ => {
            let width = (radius * 0.3).clamp(1.5, 4.0);
            crosses(canvas, &centres, radius * 0.55, Pen::new(Colour::WHITE, width + 2.0));
            return crosses(canvas, &centres, radius * 0.55, Pen::new(INK, width));
        }
    };
    canvas.discs(centres.clone(), radius + 1.5, Colour::WHITE);
    canvas.discs(centres.clone(), radius, colour);
    let size = (radius * 1.35).min(26.0).min(radius * 2.4 / letter.len() as f32);
    let lettering = Lettering::new(size, Colour::WHITE).bold().align(Align::Centre);
    centres.into_iter().filter(|_| radius >= 6.0).for_each(|centre| canvas.text(&letter, centre, lettering));
}

/// Outlines of octagons, which leave the middle of each cell free for its cost.
fn stop_signs(canvas: &mut Canvas, centres: &[Pixel], radius: f32) {
    let angles = || (0..=8_u8).map(|corner| (f32::from(corner) + 0.5) * std::f32::consts::FRAC_PI_4);
    let reach = radius * 1.1;
    let sign =
        |&[x, y]: &Pixel| angles().map(|angle| [x + reach * angle.cos(), y + reach * angle.sin()]).collect();
    let (signs, width): (Vec<Vec<Pixel>>, _) =
        (centres.iter().map(sign).collect(), (radius * 0.2).clamp(1.5, 3.0));
    canvas.lines(signs.clone(), Pen::new(Colour::WHITE, width + 2.0));
    canvas.lines(signs, Pen::new(VERMILION, width));
}

fn crosses(canvas: &mut Canvas, centres: &[Pixel], reach: f32, pen: Pen) {
    let bars =
        |&[x, y]: &Pixel| [reach, -reach].map(|rise| vec![[x - reach, y - rise], [x + reach, y + rise]]);
    canvas.lines(centres.iter().flat_map(bars).collect(), pen);
}

fn crowns(canvas: &mut Canvas, centres: &[Pixel], radius: f32) {
    const TIPS: [Pixel; 5] = [[-0.86, -0.42], [-0.46, -0.68], [0.0, -0.78], [0.46, -0.68], [0.86, -0.42]];
    const NOTCHES: [Pixel; 4] = [[-0.44, 0.08], [-0.16, -0.02], [0.16, -0.02], [0.44, 0.08]];
    let points = TIPS.into_iter().zip(NOTCHES).flat_map(<[Pixel; 2]>::from);
    let body: Vec<_> = points.chain([TIPS[4], [0.56, 0.54], [-0.56, 0.54]]).collect();
    let copies = |shape: &[Pixel]| -> Vec<Vec<Pixel>> {
        let copy =
            |&[x, y]: &Pixel| shape.iter().map(|[dx, dy]| [x + dx * radius, y + dy * radius]).collect();
        centres.iter().map(copy).collect()
    };
    canvas.polygons(copies(&body), INK);
    canvas.discs(copies(&TIPS).concat(), radius * 0.13, INK);
    canvas.lines(copies(&[[-0.54, 0.76], [0.54, 0.76]]), Pen::new(INK, radius * 0.22));
}

/// Arrows that lie along directions from `tail` to `head` pixels away from their centres, with heads `barb` long.
pub(super) fn arrows(canvas: &mut Canvas, arrows: impl Iterator<Item = (Pixel, Pixel, [f32; 2])>, barb: f32) {
    let (mut shafts, mut heads) = (Vec::new(), Vec::new());
    for ([x, y], [dx, dy], [tail, head]) in arrows {
        let length = dx.hypot(dy);
        let (dx, dy) = (dx / length, dy / length);
        let at = |along: f32, aside: f32| [x + dx * along - dy * aside, y + dy * along + dx * aside];
        shafts.push(vec![at(tail, 0.0), at(head - barb, 0.0)]);
        heads.push(vec![at(head, 0.0), at(head - barb, barb / 1.8), at(head - barb, -barb / 1.8)]);
    }
    canvas.lines(shafts, Pen::new(INK, barb / 4.0));
    canvas.polygons(heads, INK);
}
