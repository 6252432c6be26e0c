//! What each cell of a board looks like, judged from the rules. Pictures and play share it.

use std::rc::Rc;

use hashbrown::HashSet;

use crate::board::{Board, Distances, Place};
use crate::diagnostic::Fallible;
use crate::model::{Model, Value};
use crate::position::Position;
use crate::rules::{Always, BinaryOp, Comparison, Context, Expr, ExprKind, Grid, Rules};

/// Larger boards are not searched for the blank margin around their walls.
const MAX_TRIMMED_CELLS: usize = 10_000;

/// The numbers are indices into `Rules::tiles`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ground {
    /// The blank margin of a ragged board.
    Void,
    Floor,
    Tile(usize),
    Sink(usize),
    Solid(usize),
}

pub struct Appearance {
    pub board: Rc<Board>,
    /// Solid tiles first, then sinks.
    tiles: Vec<(Ground, Rc<Place>)>,
    goals: Vec<Rc<Place>>,
    /// Cells whose value only says that a piece begins there.
    vacated: HashSet<usize>,
    void: HashSet<usize>,
    /// By code: the value says more than the cell's ground does.
    telling: Vec<bool>,
    /// The field of `always cost < field[here]`, and whether that is `<=`.
    deadline: Option<(Rc<Distances>, bool)>,
}

impl Appearance {
    /// `None` for a puzzle with no board.
    pub fn new(model: &Model) -> Fallible<Option<Self>> {
        let world = model.world;
        if !world.has_board() {
            return Ok(None);
        }
        let board = world.board()?.clone();
        let mut places = Vec::new();
        if let Some(goal) = &model.game.goal {
            goal_places(goal, world.rules, &mut places);
        }
        // A part that the search never needed may fail, and is then left out.
        let goals = places.iter().map(|place| world.evaluator().place(place));
        let mut appearance = Self {
            tiles: tiles(model),
            goals: goals.flatten().collect(),
            vacated: vacated(model, &board),
            void: HashSet::new(),
            telling: Vec::new(),
            deadline: deadline(model),
            board,
        };
        appearance.void = appearance.blank_margin();
        appearance.telling = appearance.telling_codes();
        Ok(Some(appearance))
    }

    pub fn ground(&self, cell: usize) -> Ground {
        let tile = self.tiles.iter().find(|(_, place)| place.has_cell(cell));
        match tile {
            Some(&(ground, _)) => ground,
            None if self.void.contains(&cell) => Ground::Void,
            None => Ground::Floor,
        }
    }

    pub fn is_goal(&self, cell: usize) -> bool {
        self.goals.iter().any(|place| place.has_cell(cell))
            && !matches!(self.ground(cell), Ground::Solid(_) | Ground::Void)
    }

    /// The cell's value, if it is worth showing.
    pub fn value(&self, cell: usize) -> Option<i64> {
        let shown = self.telling[self.board.code(cell)] && !self.vacated.contains(&cell);
        shown.then(|| self.board.value(cell))
    }

    pub fn glyph(&self, cell: usize) -> Option<String> {
        self.value(cell)
            .map(|value| match Value::on_board(&self.board, value) {
                Value::Char(letter) => letter.to_string(),
                _ => value.to_string(),
            })
    }

    /// The cost from which a deadline forbids the cell.
    pub fn closes_at(&self, cell: usize) -> Option<i64> {
        let (field, inclusive) = self.deadline.as_ref()?;
        field.get(cell)?.checked_add((*inclusive).into())
    }

    fn is_blank(&self, value: i64, blanks: &[char]) -> bool {
        matches!(Value::on_board(&self.board, value), Value::Char(letter) if blanks.contains(&letter))
    }

    /// The spaces that join the border, unless they lead on to something else than a wall.
    fn blank_margin(&self) -> HashSet<usize> {
        let shape = self.board.shape;
        let mut margin = HashSet::new();
        if shape.cells() > MAX_TRIMMED_CELLS || shape.floors > 1 {
            return margin;
        }
        let beside = |cell| {
            [
                Position::NORTH,
                Position::EAST,
                Position::SOUTH,
                Position::WEST,
            ]
            .map(|step| shape.cell(shape.position(cell) + step))
        };
        let is_space = |cell| self.is_blank(self.board.value(cell), &[' ']);
        let mut pending: Vec<_> = (0..shape.cells())
            .filter(|&cell| is_space(cell) && beside(cell).contains(&None))
            .collect();
        while let Some(cell) = pending.pop() {
            match self.ground(cell) {
                Ground::Solid(_) => {}
                Ground::Floor if is_space(cell) && !self.vacated.contains(&cell) => {
                    if margin.insert(cell) {
                        pending.extend(beside(cell).into_iter().flatten());
                    }
                }
                _ => return HashSet::new(),
            }
        }
        margin
    }

    /// A value tells nothing if it is blank, or is the only one on floors, on goals or on a wall.
    fn telling_codes(&self) -> Vec<bool> {
        let mut kinds = std::collections::BTreeMap::<_, HashSet<usize>>::new();
        for cell in (0..self.board.shape.cells()).filter(|cell| !self.vacated.contains(cell)) {
            let is_marked_goal = self.board.holds_chars && self.is_goal(cell);
            let codes = kinds.entry((self.ground(cell), is_marked_goal));
            codes.or_default().insert(self.board.code(cell));
        }
        let mut telling = vec![false; self.board.palette().len()];
        for ((ground, is_goal), codes) in kinds {
            if codes.len() > 1 || (matches!(ground, Ground::Tile(_)) && !is_goal) {
                for code in codes {
                    telling[code] = !self.is_blank(self.board.palette()[code], &[' ', '.']);
                }
            }
        }
        telling
    }
}

fn tiles(model: &Model) -> Vec<(Ground, Rc<Place>)> {
    let declared = model.world.rules.tiles.iter().enumerate();
    let mut tiles: Vec<_> = declared
        .filter_map(|(index, tile)| {
            let (rank, ground) = match (tile.solid, tile.sink) {
                (true, _) => (0, Ground::Solid(index)),
                (_, true) => (1, Ground::Sink(index)),
                _ => (2, Ground::Tile(index)),
            };
            Some((rank, (ground, model.world.tile(index).ok()?.clone())))
        })
        .collect();
    tiles.sort_by_key(|&(rank, _)| rank);
    tiles.into_iter().map(|(_, tile)| tile).collect()
}

/// The fixed places on which the goal wants something that moves.
fn goal_places<'r>(goal: &'r Expr, rules: &'r Rules, places: &mut Vec<&'r Expr>) {
    let ExprKind::Binary(op, left, right) = &goal.kind else {
        return;
    };
    let is_here = matches!(left.kind, ExprKind::Context(Context::Here));
    let is_placed = !left.is_fixed(rules) && right.is_fixed(rules);
    match op {
        BinaryOp::And | BinaryOp::Or => {
            goal_places(left, rules, places);
            goal_places(right, rules, places);
        }
        BinaryOp::On | BinaryOp::Touches if is_placed => places.push(right),
        BinaryOp::In | BinaryOp::Compare(Comparison::Equal) if is_here && is_placed => {
            places.push(right);
        }
        _ => {}
    }
}

fn vacated(model: &Model, board: &Board) -> HashSet<usize> {
    match &model.game.start {
        Some(start) if matches!(start.kind, ExprKind::Char(_)) => {
            let place = model.world.evaluator().place(start);
            let cells = place.iter().flat_map(|place| place.cells());
            cells.map(|&cell| cell as usize).collect()
        }
        Some(_) => HashSet::new(),
        None => {
            let pieces = model.pieces.iter();
            let cells = pieces.flat_map(|piece| piece.cells(piece.start));
            cells.filter_map(|cell| board.shape.cell(cell)).collect()
        }
    }
}

fn deadline(model: &Model) -> Option<(Rc<Distances>, bool)> {
    model.game.always.iter().find_map(|always| {
        let Always::Deadline {
            bound, inclusive, ..
        } = always
        else {
            return None;
        };
        let ExprKind::Lookup(Grid::Field(field), cell) = &bound.kind else {
            return None;
        };
        let field = model.world.field(*field).ok()?.clone();
        matches!(cell.kind, ExprKind::Context(Context::Here)).then_some((field, *inclusive))
    })
}
