//! Landmarks as bytes, with any repair that is under way, so that a loaded map goes on exactly as the saved one does.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::table::Outline;
use super::{Landmarks, MOST_LANDMARKS, Placing};
use crate::bytes::{Plain, Reader, Writer, ensure};
use crate::error::{Error, Result};
use crate::geom::Frame;
use crate::geom::block::{Block, WIDTH};
use crate::search::blocks::scale::Scale;
use crate::search::blocks::tile::{Row, UNREACHED};

const DAMAGED: &str = "the landmarks do not fit the map";

impl Plain for Row {
    const SIZE: usize = size_of::<Self>();

    #[inline]
    fn decode(bytes: &[u8]) -> Self {
        // No distance may be larger, or sums would overflow.
        Self(<[u32; WIDTH]>::decode(bytes).map(|distance| distance & UNREACHED))
    }

    #[inline]
    fn encode(self, bytes: &mut [u8]) {
        self.0.encode(bytes);
    }
}

fn encode_place(block: Block, [x, y]: [u8; 2]) -> [i32; 4] {
    [block.column, block.row, x.into(), y.into()]
}

impl Landmarks {
    pub(crate) fn write(&self, out: &mut Writer) {
        out.put(self.scale.side);
        out.put([self.count() as u8, self.stale, self.next]);
        out.put(self.placed);
        out.put(self.debt);
        self.table.rows.iter().for_each(|row| out.list(row));
        out.list(&self.hop_ends.keys().map(|&(block, place)| encode_place(block, place)).collect::<Vec<_>>());
        out.list(&self.hop_ends.values().copied().map(Row).collect::<Vec<_>>());
        out.list(self.placing.as_ref().map(|placing| placing.landmark).as_slice());
        if let Some(placing) = &self.placing {
            let candidates = placing.candidates.clone().into_sorted_vec();
            out.list(placing.clearing.map(|block| encode_place(block, [0; 2])).as_slice());
            out.list(
                &candidates.iter().map(|&(_, block, place)| encode_place(block, place)).collect::<Vec<_>>(),
            );
            out.list(&candidates.iter().map(|candidate| candidate.0).collect::<Vec<_>>());
        }
    }

    pub(crate) fn read(input: &mut Reader<'_>, frame: &Frame) -> Result<Self> {
        let scale = Scale::with_side(input.get()?).ok_or(Error::Damaged { cause: DAMAGED })?;
        let ([count, stale, next], placed, debt) = (input.get::<[u8; 3]>()?, input.get()?, input.get()?);
        ensure(usize::from(count) <= MOST_LANDMARKS && stale <= count && next < count.max(1), DAMAGED)?;
        let mut landmarks =
            Self { placed, stale, next, debt, ..Self::with_count(Outline::new(frame), scale, count.into()) };
        while let Some(length) = landmarks.table.next_row_length().filter(|_| count > 0) {
            let row = input.list::<Row>()?;
            ensure(row.len() == length, DAMAGED)?;
            landmarks.table.rows.push(row.into());
        }
        let (ends, distances) = (landmarks.read_places(input)?, input.list::<Row>()?);
        landmarks.hop_ends = ends.into_iter().zip(distances.into_iter().map(|row| row.0)).collect();
        if let Some(landmark) = input.list::<u8>()?.pop() {
            ensure(landmark < count, DAMAGED)?;
            let clearing = landmarks.read_places(input)?.pop().map(|(block, _)| block);
            let candidates = landmarks.read_places(input)?.into_iter().zip(input.list()?);
            let candidates =
                candidates.map(|((block, place), remoteness)| (remoteness, block, place)).collect();
            landmarks.placing = Some(Placing { landmark, clearing, candidates });
        }
        landmarks.rebuild_open_lists();
        Ok(landmarks)
    }

    fn read_places(&self, input: &mut Reader<'_>) -> Result<Vec<(Block, [u8; 2])>> {
        let place = |[column, row, x, y]: [i32; 4]| {
            let (block, offsets) = (Block { row, column }, 0..WIDTH as i32);
            let is_on_map = self.count() > 0 && self.table.outline.locate(block).is_some();
            ensure(is_on_map && offsets.contains(&x) && offsets.contains(&y), DAMAGED)
                .map(|()| (block, [x as u8, y as u8]))
        };
        input.list()?.into_iter().map(place).collect()
    }

    /// The table holds the key of every open block.
    fn rebuild_open_lists(&mut self) {
        let Self { table, open_lists, .. } = self;
        let first = Some(table.outline.first()).filter(|_| table.landmarks > 0);
        for block in core::iter::successors(first, |&block| table.outline.after(block)) {
            for (open_list, &key) in
                open_lists.iter_mut().zip(table.keys(block).iter().flat_map(|keys| &keys.0))
            {
                open_list.extend((key < UNREACHED).then_some(Reverse((key, block))));
            }
        }
    }
}
