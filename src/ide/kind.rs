/// What a word or a sign is, for its colour, its icon and its description.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Comment,
    Keyword,
    Operator,
    Number,
    /// A char or a string.
    Text,
    Input,
    /// A `let` with no parameters.
    Value,
    Function,
    Tile,
    Table,
    Field,
    /// A counter, a mode, a subset or an array.
    State,
    Piece,
    Total,
    Symbol,
    /// A parameter, a choice or the name in a `for`.
    Local,
    /// What follows a dot, and a record's field where it is declared.
    Property,
    Move,
    Level,
    BuiltinValue,
    BuiltinFunction,
}
