//! What the checker keeps while it works, and the order of its work.

use std::rc::Rc;

use hashbrown::{HashMap, HashSet};

use super::outline::{Meaning, Outline};
use super::place;
use super::scope::{Read, Scope};
use super::summary::{Instance, Summary};
use super::types::{FAULTY, Inferred};
use super::warning::warnings;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{Group, Rules, Table, Tile, Type, Variable};
use crate::syntax::MOST_ERRORS;
use crate::syntax::tree::Name;

/// The height of an expression, counting the definitions that it uses. Whatever walks checked
/// rules may recurse this deep.
pub const MOST_DEPTH: usize = 256;
/// Expressions in function bodies, counted once for each list of argument types.
const MOST_FUNCTION_PARTS: usize = 500_000;

pub struct Checker<'t> {
    pub source: &'t str,
    pub outline: &'t Outline<'t>,
    pub rules: Rules,
    pub frame: Frame<'t>,
    pub summaries: HashMap<Instance, Rc<Summary>>,
    /// The keys of `summaries` as they came, so that a table can take back what rested on its guess.
    pub summarized: Vec<Instance>,
    /// The types of the index and of the entries of each table that has been begun, as far as known.
    pub table_types: HashMap<usize, (Type, Type)>,
    /// Definitions being checked, outermost first, each as it was named by the one before.
    pub open: Vec<(Meaning, Name<'t>)>,
    pub declared: Declared,
    pub mentioned: HashSet<Meaning>,
    /// The height of the tallest solid or sink tile, on which `open` and fields rest.
    pub terrain_height: usize,
    /// Some solid or sink tile reads what the board holds.
    pub terrain_reads_cells: bool,
    /// The type at each place, if an editor asks.
    pub types: Option<Vec<(Span, Type)>>,
    pub depth: usize,
    function_parts: usize,
    /// Lacks that have been reported; each would otherwise be an error on many lines.
    reported: Vec<Lack>,
    errors: Vec<Diagnostic>,
    doubts: Vec<Diagnostic>,
    gave_up: bool,
}

/// The definition or statement being checked.
#[derive(Default)]
pub struct Frame<'t> {
    pub locals: Vec<(Name<'t>, Type)>,
    pub reads: Vec<Read>,
    pub deepest: usize,
    /// None in a definition, which may be used anywhere.
    pub scope: Option<Scope>,
    /// For a function's body, the call that gave it its argument types.
    pub call: Option<(Span, Vec<Type>)>,
    /// In the answer, a ranked counter or `let` stands for its value in a best solution.
    pub in_answer: bool,
    /// In a `then` rule.
    pub has_played: bool,
}

/// Declarations are checked when first used, so these are filled in any order.
#[derive(Default)]
pub struct Declared {
    pub tiles: Vec<(usize, Tile)>,
    pub tables: Vec<(usize, Table)>,
    pub variables: Vec<(usize, Variable)>,
    pub groups: Vec<(usize, Group)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lack {
    Board,
    Piece,
    Goal,
    Group,
    Rank,
}

impl<'t> Checker<'t> {
    pub fn new(source: &'t str, outline: &'t Outline<'t>, errors: Vec<Diagnostic>) -> Self {
        Self {
            source,
            outline,
            rules: Rules {
                records: outline.records.clone(),
                ..Rules::default()
            },
            frame: Frame::default(),
            summaries: HashMap::new(),
            summarized: Vec::new(),
            table_types: HashMap::new(),
            terrain_reads_cells: false,
            open: Vec::new(),
            declared: Declared::default(),
            mentioned: HashSet::new(),
            terrain_height: 0,
            types: None,
            depth: 0,
            function_parts: 0,
            reported: Vec::new(),
            errors,
            doubts: Vec::new(),
            gave_up: false,
        }
    }

    /// The rules mean something only if no diagnostic is an error.
    pub fn run(mut self) -> (Rules, Vec<Diagnostic>, Vec<(Span, Type)>) {
        self.declare_move_record();
        self.input();
        self.declarations();
        self.player_moves();
        self.ranking();
        self.game();
        self.answer();
        self.limits();
        self.levels();
        self.unused_definitions();

        let outline = self.outline;
        let mut rules = self.rules;
        rules.has_floors = outline.has_floors();
        rules.symbols = outline.symbols.iter().map(|&name| name.into()).collect();
        rules.tiles = in_order(self.declared.tiles);
        rules.tables = in_order(self.declared.tables);
        rules.game.board_changes = outline.board_changes;
        rules.game.variables = in_order(self.declared.variables);
        rules.game.groups = in_order(self.declared.groups);
        if self.errors.is_empty() {
            self.errors = warnings(self.source, outline, &self.mentioned, &rules);
            self.errors.append(&mut self.doubts);
        }
        (rules, self.errors, self.types.unwrap_or_default())
    }

    pub fn note_type(&mut self, span: Span, ty: &Type) {
        if let Some(types) = &mut self.types {
            types.push((span, ty.clone()));
        }
    }

    pub fn text(&self, span: Span) -> &'t str {
        &self.source[span.start..span.end]
    }

    /// One place gets one error, however many calls lead to it.
    pub fn error(&mut self, error: Diagnostic) {
        if !self.gave_up && self.errors.iter().all(|old| place(old) != place(&error)) {
            self.errors.push(error);
        }
        self.gave_up |= self.errors.len() > MOST_ERRORS;
    }

    /// A warning, to be given if there is no error.
    pub fn doubt(&mut self, warning: Diagnostic) {
        if self.doubts.len() < MOST_ERRORS
            && self.doubts.iter().all(|old| place(old) != place(&warning))
        {
            self.doubts.push(warning);
        }
    }

    pub fn has_failed(&self) -> bool {
        !self.errors.is_empty()
    }

    pub fn errors(&mut self, errors: Vec<Diagnostic>) {
        errors.into_iter().for_each(|error| self.error(error));
    }

    pub fn faulty(&mut self, error: Diagnostic) -> Inferred {
        self.error(error);
        FAULTY
    }

    pub fn lacks(&mut self, lack: Lack, error: Diagnostic) {
        if !self.outline.is_partial && !self.reported.contains(&lack) {
            self.reported.push(lack);
            self.error(error);
        }
    }

    /// Accounts for an expression of this height at the current depth. False means: go no further.
    pub fn reach(&mut self, height: usize, span: Span) -> bool {
        self.frame.deepest = self.frame.deepest.max(self.depth + height);
        self.function_parts += usize::from(self.frame.call.is_some());
        if self.frame.deepest > MOST_DEPTH {
            let message = format!("expressions rest on one another more than {MOST_DEPTH} deep");
            self.give_up(message, span, "shorten the chain of definitions");
        } else if self.function_parts > MOST_FUNCTION_PARTS {
            let message = "functions are called with too many different types".into();
            self.give_up(message, span, "give each function one job");
        }
        !self.gave_up
    }

    fn give_up(&mut self, message: String, span: Span, hint: &str) {
        self.error(Diagnostic::error(message).at(span, "").hint(hint));
        self.gave_up = true;
    }
}

fn in_order<T>(mut items: Vec<(usize, T)>) -> Vec<T> {
    items.sort_by_key(|&(index, _)| index);
    items.into_iter().map(|(_, item)| item).collect()
}
