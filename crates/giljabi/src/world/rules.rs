//! The words in which a world's units are given rules.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::bytes::{Reader, Writer};
use crate::error::{Error, Result};
use crate::fsm::{Rule, Table};
use crate::map::Map;
use crate::stored::{Stored, store_all, stored};

/// A state machine for a world's units, with states that you name.
///
/// ```
/// use giljabi::fsm::Rule;
/// use giljabi::world::{Action, Fact, Rules};
/// let sentry = Rules::new("watch".into(), [
///     Rule::new("watch".into(), "fight".into()).when(Fact::EnemyInReach).action(Action::Attack),
///     Rule::new("fight".into(), "watch".into()).unless(Fact::EnemyInReach).action(Action::Obey),
/// ])?;
/// # Ok::<(), giljabi::Error>(())
/// ```
pub type Rules = Table<String, Fact, Action>;

/// Names [`Rules`] that a world has been given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RulesId(pub(super) u16);

stored!(struct RulesId { 0 });

impl RulesId {
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// What a rule can ask about a unit. As text it is in snake case: `enemy_seen`, `flag_3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Fact {
    /// An enemy is within its range of sight, with nothing opaque between.
    EnemySeen,
    /// One that it sees is within its weapon's reach.
    EnemyInReach,
    /// The enemy that it was chasing or attacking has died since it last thought.
    TargetDead,
    /// Enemies within a cell of its edge leave no half-turn free.
    Surrounded,
    /// Within half its range of sight are more enemies than friends, counting itself.
    Outnumbered,
    /// It has less than a third of its health.
    Wounded,
    /// It has been [sent](super::World::send) somewhere, and has neither arrived nor given up.
    Ordered,
    /// The game has [set](super::World::set_flags) the bit with this number, from 0 to 31.
    Flag(u8),
}

/// What a rule can have a unit do, until another gives it something else. As text it is in snake case: `chase`,
/// `signal_3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Action {
    /// Go where it is sent, and otherwise stand. Every unit begins so.
    Obey,
    /// Stand, whatever its order.
    Hold,
    /// Go to the nearest enemy that it sees, until that is in reach.
    Chase,
    /// Stand, and use its weapon on an enemy in reach.
    Attack,
    /// Run through the widest gap between the enemies near it.
    Flee,
    /// Go toward the nearest enemy, seen or not, as they all stood up to two seconds ago.
    Hunt,
    /// Go on as before, and tell the game this number in an [`Event::Signalled`](super::Event::Signalled).
    Signal(u8),
}

stored!(enum Fact {
    0 => EnemySeen, 1 => EnemyInReach, 2 => TargetDead, 3 => Surrounded, 4 => Outnumbered, 5 => Wounded, 6 => Ordered,
    7 => Flag(number)
});
stored!(enum Action { 0 => Obey, 1 => Hold, 2 => Chase, 3 => Attack, 4 => Flee, 5 => Hunt, 6 => Signal(number) });

/// `Display` and `FromStr` for an enum whose last variant has a number.
macro_rules! spelled {
    ($type:ident, $what:literal, { $($variant:ident => $name:literal),+; $last:ident => $prefix:literal to $most:literal }) => {
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant => f.pad($name),)+
                    Self::$last(number) => write!(f, "{}{number}", $prefix),
                }
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self> {
                let mut all = [$(Self::$variant),+].into_iter().chain((0..=$most).map(Self::$last));
                all.find(|item| item.to_string().eq_ignore_ascii_case(name)).ok_or_else(|| Error::UnknownName {
                    what: $what,
                    name: name.into(),
                    choices: concat!($($name, ", ",)+ $prefix, "0 to ", $prefix, $most).into(),
                })
            }
        }
    };
}

spelled!(Fact, "condition", {
    EnemySeen => "enemy_seen", EnemyInReach => "enemy_in_reach", TargetDead => "target_dead",
    Surrounded => "surrounded", Outnumbered => "outnumbered", Wounded => "wounded", Ordered => "ordered";
    Flag => "flag_" to 31
});
spelled!(Action, "action", {
    Obey => "obey", Hold => "hold", Chase => "chase", Attack => "attack", Flee => "flee", Hunt => "hunt";
    Signal => "signal_" to 255
});

/// Rules as they were given, and with each state as its place in their list, which a unit can copy.
#[derive(Clone, Debug)]
pub(super) struct Rulebook {
    pub(super) named: Rules,
    pub(super) numbered: Table<u16, Fact, Action>,
}

impl Rulebook {
    pub(super) fn new(named: Rules) -> Result<Self> {
        let number =
            |state: &String| named.states().iter().take_while(|&other| other != state).count() as u16;
        let rules = named.rules().iter().map(|rule| {
            let facts = [rule.required(), rule.forbidden()];
            let timing = (rule.least_ticks(), rule.rank());
            assemble(rule.from().map(number), number(rule.to()), facts, timing, rule.action_taken().copied())
        });
        Ok(Self { numbered: Table::new(0, rules)?, named })
    }
}

fn assemble<S>(
    from: Option<S>,
    to: S,
    [required, forbidden]: [&[Fact]; 2],
    (ticks, priority): (u32, i32),
    action: Option<Action>,
) -> Rule<S, Fact, Action> {
    let rule = match from {
        Some(from) => Rule::new(from, to),
        None => Rule::from_any(to),
    };
    let rule = required.iter().copied().fold(rule.after(ticks).priority(priority), Rule::when);
    action.into_iter().fold(forbidden.iter().copied().fold(rule, Rule::unless), Rule::action)
}

impl Stored for Rule<String, Fact, Action> {
    fn store(&self, out: &mut Writer) {
        self.from().cloned().store(out);
        self.to().store(out);
        store_all(self.required().iter(), out);
        store_all(self.forbidden().iter(), out);
        out.put(self.least_ticks());
        out.put(self.rank());
        self.action_taken().copied().store(out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let (from, to) = (Stored::restore(input, map)?, Stored::restore(input, map)?);
        let (required, forbidden) = (Vec::restore(input, map)?, Vec::restore(input, map)?);
        Ok(assemble(
            from,
            to,
            [&required, &forbidden],
            (input.get()?, input.get()?),
            Stored::restore(input, map)?,
        ))
    }
}

/// The states in their order, as units know them by number, and then the rules.
impl Stored for Rulebook {
    fn store(&self, out: &mut Writer) {
        store_all(self.named.states().iter(), out);
        store_all(self.named.rules().iter(), out);
    }

    fn restore(input: &mut Reader<'_>, map: &Map) -> Result<Self> {
        let states = Vec::<String>::restore(input, map)?;
        let initial = states.first().cloned().ok_or(Error::Damaged { cause: "some rules have no state" })?;
        Self::new(Rules::new(initial, Vec::restore(input, map)?)?.declare(states)?)
    }
}
