//! Which games have a table, and on what lattice.

use super::classes::Classes;
use super::features::Features;
use super::tabulate::Tabulator;
use super::{Lattice, Table, tolls};
use crate::board::Shape;
use crate::compile::program::{self, GeometryCode, MoveCode, Program};
use crate::compile::term::{Mapping, Term};
use crate::compile::{Locus, Motion, Reads, Register};
use crate::diagnostic::Fallible;
use crate::model::Model;
use crate::position::{Axis, Position};

impl Table {
    /// `None` if the game has no table, or none worth making.
    pub fn new(model: &Model, program: &Program) -> Fallible<Option<Self>> {
        let (world, shape) = (model.world, program.assembler.shape);
        if !model.has_lone_piece {
            return Ok(None);
        }
        let tolls = program.moves.iter().map(|code| {
            if is_slider(code) {
                tolls::of_slider(program, code)
            } else {
                Some(0.into())
            }
        });
        let Some(tolls) = tolls.collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let sink = world.sink()?;
        // A table has no cells off the board, and its rays end only before a cell.
        let has_hard_sinks =
            !sink.is_nowhere() && (sink.has_outside() || program.moves.iter().any(is_slider));
        let has_layered_deadline = program
            .deadline
            .as_ref()
            .is_some_and(|latest| !latest.term.reads().only(Reads::TO));
        if program.total_count > 1
            || has_hard_sinks
            || has_layered_deadline
            || !program.moves.iter().all(is_plain)
        {
            return Ok(None);
        }

        let is_solid =
            Term::from(Register::Cell(Locus::To)).map(Mapping::Member(world.solid()?.clone()));
        let has_sunk = (!sink.is_nowhere())
            .then(|| Term::from(Register::Cell(Locus::From)).map(Mapping::Member(sink.clone())));
        let of_moves = program.moves.iter().flat_map(|code| {
            code.geometry_terms()
                .into_iter()
                .chain(code.landing_terms())
        });
        let mut features = Features::new(
            program.assembler,
            of_moves
                .chain(program.state_terms())
                .chain([&is_solid])
                .chain(&has_sunk),
        );
        let tolls: Vec<_> = tolls
            .into_iter()
            .map(|toll| program.assembler.formula(toll))
            .collect();
        let starts = model.start_cells()?;
        // Computed directions are known only once the table is, so the margin may need a second try.
        let mut margin = margin_for(
            shape,
            program
                .moves
                .iter()
                .flat_map(fixed_directions)
                .chain([Position::new(1, 1, 1)]),
        );
        loop {
            let Some(lattice) = Lattice::new(shape, margin) else {
                return Ok(None);
            };
            let Some(classes) = Classes::new(world.board()?, lattice, &mut features, world.budget)?
            else {
                return Ok(None);
            };
            let solid = world.solid()?;
            let open = classes.set(|class| !solid.has_cell(classes.examples[class]));
            let Some(table) =
                Tabulator::new(model, program, classes, open).run(starts.cells(), &tolls)?
            else {
                return Ok(None);
            };
            let needed = margin_for(
                shape,
                table.edges().map(|edge| edge.motion.dir).chain([margin]),
            );
            if needed == margin {
                return Ok(Some(table));
            }
            margin = needed;
        }
    }
}

fn is_plain(code: &MoveCode) -> bool {
    let passes_by_class = match &code.geometry {
        GeometryCode::Slider(slider) => {
            code.onto.is_none()
                && slider
                    .enters
                    .iter()
                    .all(|enters| enters.term.reads().only(Reads::PATH))
        }
        _ => true,
    };
    passes_by_class && Motion::describes(&code.geometry)
}

fn is_slider(code: &MoveCode) -> bool {
    matches!(code.geometry, GeometryCode::Slider(_))
}

fn fixed_directions(code: &MoveCode) -> impl Iterator<Item = Position> {
    let fixed = match &code.geometry {
        GeometryCode::Step { directions, .. } => directions.fixed.as_ref(),
        GeometryCode::Slider(slider) => slider.directions.fixed.as_ref(),
        _ => None,
    };
    fixed
        .into_iter()
        .flatten()
        .map(|&dir| program::direction(dir))
}

fn margin_for(shape: Shape, directions: impl Iterator<Item = Position>) -> Position {
    directions.fold(Position::ZERO, |margin, dir| {
        let [floor, row, col] = Axis::ALL.map(|axis| {
            margin.along(axis).max(
                dir.along(axis)
                    .saturating_abs()
                    .min(shape.extent(axis) as i64 - 1),
            )
        });
        Position::new(floor, row, col)
    })
}
