//! The types of values.

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Type {
    /// Of what never yields a value, and so fits anywhere: an item of a list that is always empty.
    /// A `[]` takes the type that its place asks for, so this is left only where nothing asks, as in
    /// `count([])`, or inside a definition: after `let none = []`, each use has its own type.
    Any,
    /// It may be `never`.
    Number,
    Char,
    Truth,
    Symbol,
    Position,
    Piece,
    /// An index into `Rules::records`.
    Record(usize),
    /// A list of chars in all but how it is printed, so it stands with no conversion wherever such a
    /// list or a place is wanted, and equals the list of its chars. It may also be `never`, which
    /// can be compared, passed on and put in braces, and is an error wherever a list is wanted.
    String,
    /// A grid of the input that is not the board, by the type of its cells: numbers or chars.
    Grid(Box<Type>),
    List(Box<Type>),
    /// Of no fixed shape, and good only as a place or as a group of pieces.
    Mixed(Parts),
}

/// The kinds of value that a place is made of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Parts(u8);

impl Parts {
    pub const NONE: Self = Self(0);
    pub const NUMBER: Self = Self(1);
    pub const CHAR: Self = Self(2);
    pub const POSITION: Self = Self(4);
    pub const PIECE: Self = Self(8);
    pub const OUTSIDE: Self = Self(16);

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl Type {
    pub fn list(item: Type) -> Self {
        Self::List(Box::new(item))
    }

    pub fn cells() -> Self {
        Self::list(Self::Position)
    }

    /// The type of a list's items.
    pub fn item(&self) -> Option<&Type> {
        match self {
            Self::List(item) => Some(item),
            Self::String => Some(&Self::Char),
            Self::Any => Some(self),
            _ => None,
        }
    }

    /// What is left when every list is opened, and how many there are around it.
    pub fn core(&self) -> (&Type, usize) {
        match self {
            Self::List(item) => {
                let (core, lists) = item.core();
                (core, lists + 1)
            }
            _ => (self, 0),
        }
    }

    pub fn is_mixed(&self) -> bool {
        matches!(self.core(), (Self::Mixed(_), _))
    }

    pub fn is_ordered(&self) -> bool {
        matches!(self, Self::Any | Self::Number | Self::Char)
    }

    /// `None` for what cannot be a place.
    pub fn parts(&self) -> Option<Parts> {
        match self {
            Self::Any => Some(Parts::NONE),
            Self::Number => Some(Parts::NUMBER),
            Self::Char | Self::String => Some(Parts::CHAR),
            Self::Position => Some(Parts::POSITION),
            Self::Piece => Some(Parts::PIECE),
            Self::Mixed(parts) => Some(*parts),
            Self::List(item) => item.parts(),
            Self::Truth | Self::Symbol | Self::Record(_) | Self::Grid(_) => None,
        }
    }

    /// The one type that values of both have, so that they can be compared.
    pub fn unify(&self, other: &Type) -> Option<Type> {
        match (self, other) {
            (Self::Any, known) | (known, Self::Any) => Some(known.clone()),
            (Self::List(one), Self::List(other)) => one.unify(other).map(Self::list),
            (Self::String, Self::List(item)) | (Self::List(item), Self::String) => match **item {
                Self::Any => Some(Self::String),
                Self::Char => Some(Self::list(Self::Char)),
                _ => None,
            },
            (Self::Mixed(_), _) => None,
            _ => (self == other).then(|| self.clone()),
        }
    }

    pub fn fits(&self, wanted: &Type) -> bool {
        self.unify(wanted).is_some()
    }

    /// The type of a value that is one or the other: as `unify`, but places may mix.
    pub fn join(&self, other: &Type) -> Option<Type> {
        match (self, other) {
            (Self::List(one), Self::List(other)) => one.join(other).map(Self::list),
            _ => self
                .unify(other)
                .or_else(|| Some(Self::Mixed(self.parts()?.with(other.parts()?)))),
        }
    }

    fn noun(&self) -> &'static str {
        match self {
            Self::Any => "value",
            Self::Number => "number",
            Self::Char => "char",
            Self::Truth => "truth value",
            Self::Symbol => "symbol",
            Self::Position => "position",
            Self::Piece => "piece",
            Self::Record(_) => "record",
            Self::String => "string",
            Self::Grid(_) => "grid",
            Self::List(_) => "list",
            Self::Mixed(_) => "place",
        }
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.core() {
            (Self::Mixed(parts), 0) if parts.has(Parts::OUTSIDE) => {
                write!(f, "a place that includes `outside`")
            }
            (Self::Mixed(_), 0) => write!(f, "a value of mixed type"),
            (Self::Mixed(_), _) => write!(f, "a list of mixed types"),
            (Self::Any, 1) => write!(f, "a list"),
            (core, 0) => write!(f, "a {}", core.noun()),
            (core, lists) => {
                let inner = "lists of ".repeat(lists - 1);
                write!(f, "a list of {inner}{}s", core.noun())
            }
        }
    }
}

/// The fields of one kind of record. Records are equal if all their fields are.
#[derive(Clone, Debug, Default)]
pub struct RecordType {
    pub fields: Vec<Binding>,
}

/// A name with its type: a parameter, or a record's field.
#[derive(Clone, Debug)]
pub struct Binding {
    pub name: String,
    pub ty: Type,
}
