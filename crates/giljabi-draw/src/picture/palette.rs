//! The colours. The hues are Okabe and Ito's, and those that meet in one picture differ in lightness too.

use crate::canvas::Colour;
use crate::scene::{Shade, Side};

pub(super) const INK: Colour = Colour::hex(0x1b2330);
pub(super) const FAINT_INK: Colour = Colour::hex(0x5b6575);
pub(super) const FLOOR: Colour = Colour::hex(0xf5f3ee);
pub(super) const DARK_SQUARE: Colour = Colour::hex(0xd9d2c3);
pub(super) const WALL: Colour = Colour::hex(0x323c4d);
pub(super) const ISLAND: Colour = Colour::hex(0x76829a);
pub(super) const UNKNOWN_WALL: Colour = Colour::hex(0xd3d1cc);
pub(super) const EARTH: Colour = Colour::hex(0x8f7c5c);

pub(super) const OPEN: Colour = Colour::hex(0xfbd964);
pub(super) const CLOSED: Colour = Colour::hex(0xa9d5f2);
pub(super) const PATH_CELL: Colour = Colour::hex(0xf08f68);

pub(super) const BLUE: Colour = Colour::hex(0x0072b2);
pub(super) const ORANGE: Colour = Colour::hex(0xe68a00);
pub(super) const VERMILION: Colour = Colour::hex(0xd54a00);
pub(super) const GREEN: Colour = Colour::hex(0x007f5f);
pub(super) const FENCE: Colour = Colour::hex(0x5a2d0c);
pub(super) const ROAD: Colour = Colour::hex(0xcc79a7);

/// For the largest regions, and then for all the rest.
pub(super) const REGIONS: [Colour; 4] = [CLOSED, OPEN, PATH_CELL, Colour::hex(0xece9e2)];

/// From the floor for a cost of 1 to earth for the dearest that a text map has, and no darker beyond.
pub(super) fn terrain(cost: u16) -> Colour {
    FLOOR.toward(EARTH, 0.8 * (f32::from(cost).ln() / 9_f32.ln()).min(1.0).powf(1.4))
}

/// A colour laid over the ground, so that dear ground stays darker.
pub(super) fn tinted(ground: Colour, tint: Colour) -> Colour {
    let dim = |part: usize| {
        // Green stands for lightness; the earth's own hue would muddy the tint.
        let light = u32::from(ground.0[1].min(FLOOR.0[1])) + 160;
        (u32::from(tint.0[part]) * light / (u32::from(FLOOR.0[1]) + 160)) as u8
    };
    Colour([0, 1, 2].map(dim))
}

pub(super) fn side(side: Side) -> Colour {
    match side {
        Side::Blue => BLUE,
        Side::Orange => ORANGE,
    }
}

/// The colour of a shaded cell.
pub(super) fn shaded(ground: Colour, is_wall: bool, shade: Shade) -> Colour {
    match shade {
        Shade::Unseen if is_wall => Colour::hex(0x9aa2b0),
        Shade::Unseen => tinted(ground, Colour::hex(0xbcc2cc)),
        _ if is_wall => ground,
        Shade::Remembered => ground,
        Shade::Attacked => ground.toward(CLOSED, 0.7),
        Shade::StartRegion | Shade::Visited | Shade::DeadEnd => tinted(ground, CLOSED),
        Shade::GoalRegion | Shade::Goal => OPEN,
        Shade::InSight => tinted(ground, OPEN),
        Shade::Gap => VERMILION,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Normal sight, and Machado, Oliveira and Fernandes's models of protanopia, deuteranopia and tritanopia.
    const SIGHTS: [[[f32; 3]; 3]; 4] = [
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
        [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
        [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
        [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.3039]],
    ];

    /// CIELAB, in which a distance of about 2 can just be seen.
    fn seen(colour: Colour, sight: [[f32; 3]; 3]) -> [f32; 3] {
        const TO_XYZ: [[f32; 3]; 3] = [[0.434, 0.376, 0.19], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]];
        let apply = |matrix: [[f32; 3]; 3], parts: [f32; 3]| {
            matrix.map(|row| (0..3).map(|part| row[part] * parts[part]).sum::<f32>().clamp(0.0, 1.0))
        };
        let linear = colour.0.map(|part| (f32::from(part) / 255.0).powf(2.2));
        let [x, y, z] = apply(TO_XYZ, apply(sight, linear)).map(f32::cbrt);
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    fn least_distance(a: Colour, b: Colour) -> f32 {
        let distances = SIGHTS.map(|sight| {
            let (a, b) = (seen(a, sight), seen(b, sight));
            (0..3).map(|part| (a[part] - b[part]).powi(2)).sum::<f32>().sqrt()
        });
        distances.into_iter().fold(f32::MAX, f32::min)
    }

    #[test]
    fn colours_that_meet_are_far_apart_for_every_kind_of_sight() {
        const LEAST: f32 = 15.0;
        assert!(
            least_distance(Colour::hex(0xc86400), Colour::hex(0x649600)) < LEAST,
            "red and green must fail"
        );
        let fog = [false, true].map(|is_wall| shaded(FLOOR, is_wall, Shade::Unseen));
        let groups: [&[Colour]; 6] = [
            &[FLOOR, FENCE, ROAD, BLUE, VERMILION],
            &[FLOOR, WALL, OPEN, CLOSED, PATH_CELL],
            &[FLOOR, WALL, OPEN, CLOSED, VERMILION, BLUE],
            &[REGIONS[0], REGIONS[1], REGIONS[2], REGIONS[3], WALL, ISLAND],
            &[FLOOR, WALL, BLUE, ORANGE],
            &[FLOOR, WALL, fog[0], shaded(FLOOR, false, Shade::InSight), VERMILION, BLUE],
        ];
        for group in groups {
            for (place, &a) in group.iter().enumerate() {
                for &b in &group[..place] {
                    assert!(least_distance(a, b) >= LEAST, "{a} and {b}: {}", least_distance(a, b));
                }
            }
        }
    }
}
