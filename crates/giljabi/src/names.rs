//! Text names for the enums that users type on a command line or in a settings file.

/// Gives an enum `ALL`, `name`, `Display` and `FromStr` from one list of its variants' names.
macro_rules! named {
    ($type:ident, $what:literal, { $($variant:ident $(($inner:path))? => $name:literal),+ $(,)? }) => {
        impl $type {
            #[doc = concat!("Every ", $what, ".")]
            pub const ALL: &'static [Self] = &[$(Self::$variant $(($inner))?),+];

            /// Returns the name that is used to print and parse this value.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant $(($inner))? => $name),+
                }
            }
        }

        impl core::fmt::Display for $type {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.pad(self.name())
            }
        }

        impl core::str::FromStr for $type {
            type Err = crate::Error;

            fn from_str(name: &str) -> crate::Result<Self> {
                let known = Self::ALL.iter().find(|item| item.name().eq_ignore_ascii_case(name));
                known.copied().ok_or_else(|| crate::Error::UnknownName {
                    what: $what,
                    name: name.into(),
                    choices: [$($name),+].join(", "),
                })
            }
        }
    };
}

pub(crate) use named;
