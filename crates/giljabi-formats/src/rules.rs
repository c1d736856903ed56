//! A state machine's rules, in TOML.

use std::fmt::Display;
use std::path::Path;
use std::str::FromStr;

use giljabi::fsm::{Flaw, Rule, Table};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::{list, quote};
use crate::lines::decode;
use crate::read::read_input;
use crate::{Error, Result};

const MAX_BYTES: usize = 1 << 20;
const LONGEST_NAME: usize = 100;

type Value<'a> = Spanned<DeValue<'a>>;

/// A [`Table`] that was read from TOML. The file gives the names of the states `S`, the conditions `C` and the
/// actions `A`, and [`FromStr`] turns each name into a value.
///
/// ```
/// use giljabi_formats::RulesFile;
///
/// let text = r#"
///     initial = "idle"
///     states = ["idle", "chase"]
///
///     [[rule]]
///     from = "idle"        # leave it out for a rule from any state
///     to = "chase"
///     when = "enemy_seen"  # this and the rest are optional
///     unless = ["hurt", "alone"]
///     after = 10
///     priority = 1
///     action = "shout"
/// "#;
/// let file = RulesFile::<String, String, String>::parse("guard.toml", text.as_bytes())?;
/// assert!(file.check().is_empty());
/// assert_eq!(file.into_table().rules()[0].to(), "chase");
/// # Ok::<(), giljabi_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct RulesFile<S, C, A> {
    name: String,
    table: Table<S, C, A>,
    rule_lines: Vec<usize>,
    /// Each declared state, with its line.
    states: Vec<(S, usize)>,
}

impl<S, C, A> RulesFile<S, C, A>
where
    S: FromStr<Err: Display> + Clone + PartialEq,
    C: FromStr<Err: Display> + PartialEq,
    A: FromStr<Err: Display>,
{
    /// Reads the rules from a file. The path `-` means standard input.
    ///
    /// # Errors
    /// Fails if the file cannot be read, or if [`parse`](Self::parse) refuses it.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        read_input(path.as_ref()).and_then(|(name, bytes)| Self::parse(&name, &bytes))
    }

    /// Parses the contents of a file. It reads no file, and `name` only appears in messages.
    ///
    /// # Errors
    /// Fails if the text is not TOML, if a key is unknown or missing, if a state is not listed in `states`, or if
    /// [`FromStr`] refuses a name. Also fails if the text is larger than 1 MiB, if a name has more than 100
    /// characters, or if the table exceeds the limits of [`Table::new`].
    pub fn parse(name: &str, bytes: &[u8]) -> Result<Self> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::new(name, None, "the rules are larger than the limit of 1 MiB"));
        }
        let text = decode(bytes);
        let reader = Reader { name, line_ends: text.match_indices('\n').map(|(end, _)| end).collect() };
        let top = DeTable::parse(&text).map_err(|error| reader.syntax_error(&text, &error))?;
        let [initial, declared, rules] = reader.fields(top.get_ref(), ["initial", "states", "rule"])?;
        // Rules are looked over first, since a key that is typed below them becomes part of the last.
        let rules = reader.at_most(Table::<S, C, A>::MAX_RULES, "rules", rules)?;
        let fields = rules.iter().map(|rule| reader.rule_fields(rule)).collect::<Result<Vec<_>>>()?;

        let missing = |example| Error::new(name, None, format!("the file needs a line such as {example}"));
        let initial = initial.ok_or_else(|| missing(r#"initial = "idle""#))?;
        let declared = reader.at_most(Table::<S, C, A>::MAX_STATES, "states", declared)?;
        if declared.is_empty() {
            return Err(missing(r#"states = ["idle", "chase"]"#));
        }
        let declare = |value| Ok((reader.parse::<S>("state", value)?, reader.line(value.span().start)));
        let states = declared.iter().map(declare).collect::<Result<Vec<_>>>()?;
        let state = |value: &Value| {
            let name = reader.name("state", value)?;
            name.parse().ok().filter(|state| states.iter().any(|known| known.0 == *state)).ok_or_else(|| {
                let names = list(declared.iter().filter_map(|name| name.get_ref().as_str()).map(quote));
                reader.error(value, format!("unknown state {}; `states` lists {names}", quote(name)))
            })
        };

        let initial = state(initial)?;
        let parsed = rules.iter().zip(fields).map(|(rule, fields)| reader.rule(rule, fields, state));
        let table = Table::new(initial, parsed.collect::<Result<Vec<_>>>()?)
            .and_then(|table| table.declare(states.iter().map(|(state, _)| state.clone())))
            .map_err(|cause| Error::new(name, None, cause))?;
        let rule_lines = rules.iter().map(|rule| reader.line(rule.span().start)).collect();
        Ok(Self { name: name.to_owned(), table, rule_lines, states })
    }
}

impl<S, C, A> RulesFile<S, C, A> {
    /// Returns a reference to the table.
    pub fn table(&self) -> &Table<S, C, A> {
        &self.table
    }

    /// Returns the table, and drops the rest.
    pub fn into_table(self) -> Table<S, C, A> {
        self.table
    }

    /// Returns the line on which a rule begins. `rule` is the rule's index in [`Table::rules`].
    pub fn line(&self, rule: usize) -> Option<usize> {
        self.rule_lines.get(rule).copied()
    }

    /// Returns the flaws that [`Table::check`] finds, each with its line. Show them to the user as warnings.
    pub fn check(&self) -> Vec<Error>
    where
        S: Clone + PartialEq + Display,
    {
        let line = |flaw: &Flaw<S>| match flaw {
            Flaw::Unreachable { state, .. } => {
                self.states.iter().find(|known| known.0 == *state).map(|known| known.1)
            }
            Flaw::Shadowed { rule, .. } | Flaw::Contradictory { rule, .. } => self.line(*rule),
            _ => None,
        };
        self.table.check().iter().map(|flaw| Error::new(&self.name, line(flaw), flaw)).collect()
    }
}

/// A key's value if it is there, for each key that may be.
type Fields<'a, const N: usize> = [Option<&'a Value<'a>>; N];

struct Reader<'a> {
    name: &'a str,
    line_ends: Vec<usize>,
}

impl Reader<'_> {
    fn line(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    fn error<T>(&self, at: &Spanned<T>, cause: impl Display) -> Error {
        Error::new(self.name, Some(self.line(at.span().start)), cause)
    }

    fn syntax_error(&self, text: &str, error: &toml::de::Error) -> Error {
        let found = error.span().and_then(|span| text.get(span)).unwrap_or_default();
        // The parser takes a bare `idle` or `flee` for a misspelt `inf` or `false`.
        let is_bare_name = error.message().starts_with("invalid") && found.starts_with(char::is_alphabetic);
        let cause = if is_bare_name { "string values must be quoted" } else { error.message() };
        let line = error.span().map(|span| self.line(span.start));
        // Quoting shows up what an editor hides, such as a no-break space.
        let whole = line.and_then(|line| text.lines().nth(line - 1)).map(quote);
        let place = whole.map(|whole| format!(", in {whole}")).unwrap_or_default();
        Error::new(self.name, line, format!("not TOML: {cause}{place}"))
    }

    fn fields<'a, const N: usize>(&self, table: &'a DeTable, keys: [&str; N]) -> Result<Fields<'a, N>> {
        let Some(key) = table.keys().find(|key| !keys.contains(&key.get_ref().as_ref())) else {
            return Ok(keys.map(|key| table.get(key)));
        };
        Err(self.error(
            key,
            format!("unknown key {}; here the keys are {}", quote(key.get_ref()), keys.join(", ")),
        ))
    }

    fn rule_fields<'a>(&self, rule: &'a Value) -> Result<Fields<'a, 7>> {
        let table =
            rule.get_ref().as_table().ok_or_else(|| self.error(rule, "a rule begins with [[rule]]"))?;
        self.fields(table, ["from", "to", "when", "unless", "after", "priority", "action"])
    }

    fn rule<S, C: FromStr<Err: Display>, A: FromStr<Err: Display>>(
        &self,
        whole: &Value,
        [from, to, when, unless, after, priority, action]: Fields<7>,
        state: impl Fn(&Value) -> Result<S>,
    ) -> Result<Rule<S, C, A>> {
        let from = from.map(&state).transpose()?;
        let to = state(to.ok_or_else(|| self.error(whole, "the rule needs `to`, its next state"))?)?;
        let mut rule = match from {
            Some(from) => Rule::new(from, to),
            None => Rule::from_any(to),
        };
        for condition in one_or_many(when) {
            rule = rule.when(self.parse("condition", condition)?);
        }
        for condition in one_or_many(unless) {
            rule = rule.unless(self.parse("condition", condition)?);
        }
        if let Some(action) = action {
            rule = rule.action(self.parse("action", action)?);
        }
        let priority = self.number("priority", priority, [i32::MIN, i32::MAX])?;
        Ok(rule.after(self.number("after", after, [0, u32::MAX])?).priority(priority))
    }

    fn at_most<'a>(
        &self,
        limit: usize,
        what: &'static str,
        value: Option<&'a Value>,
    ) -> Result<&'a [Value<'a>]> {
        let items = one_or_many(value);
        let cause = giljabi::Error::TooMany { what, found: items.len(), limit };
        items.get(limit).map_or(Ok(items), |extra| Err(self.error(extra, cause)))
    }

    fn name<'a>(&self, what: &str, value: &'a Value) -> Result<&'a str> {
        let cause = match value.get_ref().as_str() {
            None => format!("must be one name in quotes, not this {}", value.get_ref().type_str()),
            Some(name) if name.contains(char::REPLACEMENT_CHARACTER) => {
                format!("{} is garbled; save the file as UTF-8", quote(name))
            }
            Some(name) if !(1..=LONGEST_NAME).contains(&name.chars().count()) => {
                format!("{} must have 1 to {LONGEST_NAME} characters", quote(name))
            }
            Some(name) => return Ok(name),
        };
        Err(self.error(value, format!("the {what} {cause}")))
    }

    fn parse<T: FromStr<Err: Display>>(&self, what: &str, value: &Value) -> Result<T> {
        let name = self.name(what, value)?;
        name.parse().map_err(|cause: T::Err| {
            // Some types' messages already say what they were given.
            let (cause, name) = (cause.to_string(), quote(name));
            self.error(
                value,
                if cause.contains(&name) { cause } else { format!("unknown {what} {name}: {cause}") },
            )
        })
    }

    /// A whole number, which is 0 if it is left out.
    fn number<N>(&self, key: &str, value: Option<&Value>, [least, most]: [N; 2]) -> Result<N>
    where
        N: TryFrom<i64> + Default + Display,
    {
        let Some(value) = value else { return Ok(N::default()) };
        let integer = value.get_ref().as_integer();
        let number = integer.and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok());
        number.and_then(|number| number.try_into().ok()).ok_or_else(|| {
            let found = integer.map_or(format!("this {}", value.get_ref().type_str()), ToString::to_string);
            self.error(value, format!("`{key}` must be a whole number from {least} to {most}, not {found}"))
        })
    }
}

/// A list of one needs no brackets.
fn one_or_many<'a>(value: Option<&'a Value>) -> &'a [Value<'a>] {
    let Some(value) = value else { return &[] };
    value.get_ref().as_array().map_or(std::slice::from_ref(value), |items| items)
}
