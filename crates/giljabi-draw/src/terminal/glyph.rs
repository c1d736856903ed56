//! The letter and the colour of each thing that is drawn.

use anstyle::{AnsiColor, Style};
use giljabi::Terrain;

use crate::scene::{Mark, Stairs};

/// From near to far, two bands each.
const HEAT: [AnsiColor; 5] =
    [AnsiColor::Blue, AnsiColor::Cyan, AnsiColor::Green, AnsiColor::Yellow, AnsiColor::Red];

#[derive(Clone, Copy)]
pub(super) enum Glyph {
    Blank,
    Title(char),
    Terrain(Terrain),
    /// Costly terrain, where its digit would pass for a band.
    Rough,
    PartlyWall,
    /// From 0 to 9.
    Band(u8),
    Mark(Mark),
    Stairs {
        stairs: Stairs,
        is_on_path: bool,
    },
    Edge(char),
}

impl Glyph {
    /// Only the terminal's own sixteen colours, which its theme keeps readable on light and dark.
    pub(super) fn appearance(self) -> (char, Style) {
        let grey = AnsiColor::BrightBlack;
        let digit = |number: u8| char::from_digit(number.into(), 10).unwrap_or('+');
        let badge = |colour: AnsiColor| colour.on_default().bold().invert();
        match self {
            Self::Blank => (' ', Style::new()),
            Self::Title(letter) => (letter, Style::new().bold()),
            Self::Terrain(Terrain::WALL) => ('#', grey.on(grey)),
            Self::Terrain(Terrain::OPEN) => ('.', Style::new().dimmed()),
            Self::Terrain(terrain) => (digit(terrain.id()), AnsiColor::Yellow.on_default()),
            Self::Rough => ('~', Style::new().dimmed()),
            Self::PartlyWall => (':', Style::new().dimmed()),
            Self::Band(band) => (digit(band), HEAT[usize::from(band / 2)].on_default().bold()),
            Self::Mark(Mark::Explored | Mark::Cost(_)) => ('o', AnsiColor::Blue.on_default()),
            Self::Mark(Mark::Avoided) => ('X', badge(AnsiColor::Red)),
            Self::Mark(Mark::EndsMove) => ('!', badge(AnsiColor::Red)),
            Self::Mark(Mark::TurnEnd(_)) => ('T', badge(AnsiColor::Blue)),
            Self::Mark(Mark::Path) => ('*', badge(AnsiColor::Cyan)),
            Self::Mark(Mark::Stop) => ('V', badge(AnsiColor::Yellow)),
            Self::Mark(Mark::Start) => ('S', badge(AnsiColor::Green)),
            Self::Mark(Mark::Goal) => ('G', badge(AnsiColor::Magenta)),
            Self::Stairs { stairs, is_on_path } => {
                let letter = match stairs {
                    Stairs::Later => '>',
                    Stairs::Earlier => '<',
                    Stairs::Both => '=',
                };
                (letter, if is_on_path { badge(AnsiColor::Cyan) } else { Style::new().bold() })
            }
            Self::Edge(letter) => (letter, AnsiColor::Red.on_default()),
        }
    }
}
