//! The types of values, and sets of them.

use std::fmt;

use super::Value;

macro_rules! types {
    ($($variant:ident $set:ident $label:literal $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Type { $($variant,)* }

        impl Type {
            pub(super) const ALL: &[Self] = &[$(Self::$variant,)*];

            /// As errors name it.
            pub fn label(self) -> &'static str {
                match self { $(Self::$variant => $label,)* }
            }

            /// As `typeName` names it.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }
        }

        /// Sets of types, for the signatures of commands.
        pub mod types {
            use super::{Type, Types};
            $(pub const $set: Types = Types(1 << Type::$variant as u32);)*
            /// Any value but nil. A command that is given nil does nothing unless it asks for it.
            pub const ANY: Types = Types(!1);
            pub const ANY_OR_NIL: Types = Types(!0);
            /// Things that the game owns.
            pub const HANDLE: Types = Types((UNKNOWN.0 - 1) & !(NAMESPACE.0 - 1));
        }
    };
}

types! {
    Nil NIL "Nothing" "NOTHING",
    Number NUMBER "Number" "SCALAR",
    Bool BOOL "Bool" "BOOL",
    String STRING "String" "STRING",
    Array ARRAY "Array" "ARRAY",
    Code CODE "Code" "CODE",
    HashMap HASH_MAP "HashMap" "HASHMAP",
    Text TEXT "Text" "TEXT",
    If IF "If Type" "IF",
    While WHILE "While Type" "WHILE",
    For FOR "For Type" "FOR",
    Switch SWITCH "Switch Type" "SWITCH",
    With WITH "With Type" "WITH",
    Try TRY "Exception Type" "EXCEPTION",
    Namespace NAMESPACE "Namespace" "NAMESPACE",
    Object OBJECT "Object" "OBJECT",
    Group GROUP "Group" "GROUP",
    Side SIDE "Side" "SIDE",
    Script SCRIPT "Script" "SCRIPT",
    Config CONFIG "Config entry" "CONFIG",
    Control CONTROL "Control" "CONTROL",
    Display DISPLAY "Display" "DISPLAY",
    Location LOCATION "Location" "LOCATION",
    Task TASK "Task" "TASK",
    TeamMember TEAM_MEMBER "Team member" "TEAM_MEMBER",
    DiaryRecord DIARY_RECORD "Diary record" "DIARY_RECORD",
    // What a stand-in returns when its type is not known: nil that is no error to use.
    Unknown UNKNOWN "Any" "ANY",
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Types(u32);

impl Types {
    pub const NONE: Self = Self(0);

    #[must_use]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[must_use]
    pub const fn except(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn holds(self, value: Value) -> bool {
        self.0 >> (value.tag() & 31) & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Type> {
        Type::ALL.iter().copied().filter(move |kind| self.0 >> *kind as u32 & 1 == 1)
    }
}

impl From<Type> for Types {
    fn from(kind: Type) -> Self {
        Self(1 << kind as u32)
    }
}

impl fmt::Display for Types {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.iter().map(Type::label).collect::<Vec<_>>().join(", "))
    }
}
