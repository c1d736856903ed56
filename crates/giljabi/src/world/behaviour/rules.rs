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

/// Identifies [`Rules`] that were added to a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct RulesId(pub(crate) u16);

stored!(struct RulesId { 0 });

impl RulesId {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// A condition that a rule can test for a unit. Its text form is in snake case, such as `enemy_seen` or
/// `flag_3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Fact {
    /// An enemy is within the unit's range of sight, and nothing opaque is between them.
    EnemySeen,
    /// An enemy that the unit sees is within the reach of its weapon.
    EnemyInReach,
    /// The enemy that the unit was chasing or attacking has died or been removed since the unit's last
    /// decision.
    TargetDead,
    /// Enemies within one cell of the unit's edge surround it: no gap between them is 180° or wider.
    Surrounded,
    /// There are more enemies than allies within half the unit's range of sight. The unit counts itself as an
    /// ally.
    Outnumbered,
    /// The unit has less than a third of its full health.
    Wounded,
    /// The unit has been [sent](crate::world::World::send) somewhere, and has neither arrived nor given up.
    Ordered,
    /// The game has [set](crate::world::World::set_flags) the unit's flag with this number, from 0 to 31.
    Flag(u8),
}

/// What a rule tells a unit to do. The unit continues until another rule gives it a different action. The
/// text form is in snake case, such as `chase` or `signal_3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Action {
    /// Go to the cell that the game has ordered, or stand still if there is no order. Every unit starts with
    /// this action.
    Obey,
    /// Stand still, even if there is an order. No other unit can push the unit.
    Hold,
    /// Move towards the nearest visible enemy until it is within reach. An enemy that the unit can walk to comes
    /// before one that it cannot.
    Chase,
    /// Stand still, and use the weapon on an enemy that is within reach.
    Attack,
    /// Run through the widest gap between the nearby enemies, or round the wall that closes that gap.
    Flee,
    /// Move towards the nearest enemy, even one that is not visible. This uses the positions that the enemies
    /// had up to two seconds ago.
    Hunt,
    /// Continue the previous action, and send this number to the game in an
    /// [`Event::Signalled`](crate::world::Event::Signalled).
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
pub(crate) struct Rulebook {
    pub(crate) named: Rules,
    pub(crate) numbered: Table<u16, Fact, Action>,
}

impl Rulebook {
    pub(crate) fn new(named: Rules) -> Result<Self> {
        let number =
            |state: &String| named.states().iter().take_while(|&other| other != state).count() as u16;
        let rules = named.rules().iter().map(|rule| {
            let facts = [rule.required(), rule.forbidden()];
            let timing = (rule.least_ticks(), rule.rank());
            assemble(rule.from().map(number), number(rule.to()), facts, timing, rule.action_taken().copied())
        });
        Ok(Self { numbered: Table::new(0, rules)?, named })
    }

    /// Whether a rule makes a unit in this state obey because it has an order.
    pub(crate) fn answers_orders(&self, state: u16) -> bool {
        self.numbered.rules().iter().any(|rule| {
            rule.from().is_none_or(|&from| from == state)
                && rule.required().contains(&Fact::Ordered)
                && rule.action_taken() == Some(&Action::Obey)
        })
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
