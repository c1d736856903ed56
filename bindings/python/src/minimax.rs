//! Minimax, for a game that is written in Python.

use std::hash::{Hash, Hasher};

use giljabi::backtrack::{Game, Minimax, Player};
use giljabi::{Budget, Status};
use pyo3::prelude::*;

use crate::arguments::Int;
use crate::backtrack::{Callee, Failure, Object, numbers};

/// A Python value that identifies a position.
#[derive(Default)]
pub(crate) struct Key {
    hash: isize,
    value: Option<Py<PyAny>>,
    failure: Failure,
}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}

impl PartialEq for Key {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
            && self.failure.catch(|py| self.value.as_ref().into_pyobject(py)?.eq(&other.value))
    }
}

impl Eq for Key {}

impl Game for Callee {
    type Move = Object;
    type Key = Key;

    fn moves(&self, offer: impl FnMut(Object)) {
        self.offer("moves", offer);
    }

    fn play(&mut self, choice: &Object) {
        self.tell("play", choice);
    }

    fn undo(&mut self, choice: &Object) {
        self.tell("undo", choice);
    }

    fn player(&self) -> Player {
        if self.ask("is_first_players_turn", None, |answer| answer.is_truthy()) {
            Player::First
        } else {
            Player::Second
        }
    }

    fn score(&self) -> i32 {
        self.ask("score", None, |answer| Ok(answer.extract::<Int<i32>>()?.0))
    }

    fn key(&self) -> Key {
        self.ask("key", None, |key| {
            Ok(Key { hash: key.hash()?, value: Some(key.unbind()), failure: self.failure.clone() })
        })
    }
}

type Verdict = (Option<i32>, Vec<Py<PyAny>>, (u64, u64, u64));

/// The engine behind `giljabi.backtrack.minimax`.
#[pyfunction]
pub(crate) fn minimax(
    py: Python<'_>,
    game: Py<PyAny>,
    depth: Option<Int<u32>>,
    pruning: bool,
) -> PyResult<Verdict> {
    let failure = Failure::default();
    let search = Minimax::new(Callee { object: game, failure: failure.clone() }).pruning(pruning);
    let mut search = if let Some(depth) = depth { search.depth(depth.0) } else { search };
    loop {
        let status = search.step(&mut Budget::work(1));
        failure.raise()?;
        if status == Status::Done {
            let moves = search.best_moves().iter().map(|choice| choice.clone_ref(py)).collect();
            return Ok((search.value(), moves, numbers(search.counts())));
        }
        py.check_signals()?;
    }
}
