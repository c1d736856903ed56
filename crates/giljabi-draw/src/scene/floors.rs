//! Which floors of a map to show, and where its stairs are.

use std::collections::BTreeMap;

use giljabi::{Map, Place};

use super::marks::{Mark, Scene};

/// So few floors are all shown, also those that have no mark.
const FEW_FLOORS: u16 = 4;
/// More floors than this, or more panels than this in all, would be too small to read.
const MOST_FLOORS: usize = 16;
const MOST_PANELS: usize = 36;

/// The floors to which the links of a cell lead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stairs {
    Later,
    Earlier,
    Both,
}

pub(crate) fn stairs(map: &Map) -> BTreeMap<Place, Stairs> {
    let mut stairs = BTreeMap::new();
    for [entry, exit] in
        map.links().map(|link| link.places()).filter(|[entry, exit]| entry.floor != exit.floor)
    {
        let way = if exit.floor > entry.floor { Stairs::Later } else { Stairs::Earlier };
        let known = stairs.entry(entry).or_insert(way);
        if *known != way {
            *known = Stairs::Both;
        }
    }
    stairs
}

/// The floors to draw for each of these scenes of `map`, in order. The floors with the greatest marks are kept first.
pub(crate) fn floors_to_show<'a>(
    map: &Map,
    scenes: impl ExactSizeIterator<Item = &'a Scene<'a>>,
) -> Vec<u16> {
    if map.floors() == 1 {
        return vec![0];
    }
    let most = (MOST_PANELS / scenes.len().max(1)).clamp(2, MOST_FLOORS);
    let mut greatest: Vec<Option<Mark>> = vec![None; map.floors().into()];
    for scene in scenes {
        let walked = scene.layers.lines.values().flatten().map(|&(floor, _)| (floor, Mark::Explored));
        for (floor, mark) in scene.marks().map(|(place, mark)| (place.floor, mark)).chain(walked) {
            if let Some(known) = greatest.get_mut(usize::from(floor)) {
                *known = Some(mark).max(*known);
            }
        }
    }
    let shows_all = map.floors() <= FEW_FLOORS || greatest.iter().all(Option::is_none);
    let mut floors: Vec<_> = (0..).zip(greatest).filter(|(_, mark)| shows_all || mark.is_some()).collect();
    // Of the floors with costs, the cheap ones say the most.
    let rank = |mark| if let Some(Mark::Cost(_)) = mark { Some(Mark::Explored) } else { mark };
    floors.sort_by_key(|&(_, mark)| (std::cmp::Reverse(rank(mark)), mark));
    let mut floors: Vec<_> = floors.into_iter().take(most).map(|(floor, _)| floor).collect();
    floors.sort_unstable();
    floors
}

/// "3 of the 10 floors", unless all are shown.
pub(crate) fn share_of_floors(map: &Map, shown: usize) -> Option<String> {
    (shown < map.floors().into()).then(|| format!("{shown} of the {} floors", map.floors()))
}

/// The heading of one floor of a titled scene.
pub(crate) fn floor_heading(map: &Map, title: &str, floor: u16) -> String {
    match title {
        _ if map.floors() == 1 => title.to_owned(),
        "" => format!("floor {floor}"),
        _ => format!("{title}, floor {floor}"),
    }
}
