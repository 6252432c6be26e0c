//! The list of a route's moves.

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use super::grid::{Look, Mark, Painter};
use crate::diagnostic::Fallible;
use crate::model::{Action, Model, Node, Totals};
use crate::position::Position;
use crate::render::escape::escape;
use crate::render::stages::main_stages;
use crate::render::words::{self, direction, move_name, piece_name};
use crate::search::Route;

/// A longer route is listed by its two ends.
const MOST_MOVES: usize = 2000;

/// The start, a move, or a forced move.
struct Row<'a> {
    /// The turn's, from 1; 0 for the start.
    number: usize,
    action: Option<&'a Action>,
    is_forced: bool,
    /// Where the mover stood in the row before.
    origin: Option<Position>,
    node: &'a Node,
    ranked: Totals,
    /// So far, on the last row of a turn.
    cost: Option<i64>,
    captions: Vec<String>,
}

struct Column {
    /// The heading, and then a mark for each row.
    marks: Vec<Mark>,
    is_numeric: bool,
}

pub fn moves(
    model: &Model,
    route: &Route,
    with_captions: bool,
    painter: Painter,
) -> Fallible<String> {
    let hidden = route.steps.len().saturating_sub(MOST_MOVES);
    let gap = MOST_MOVES / 2 + 1..MOST_MOVES / 2 + 1 + hidden;
    let mut rows = rows(model, route, &gap)?;
    for row in rows.iter_mut().filter(|_| with_captions) {
        row.captions = model.captions(&row.node.state)?;
    }
    let mut lines = lay_out(&columns(model, &rows), painter);
    if hidden > 0 {
        let note = format!("… {hidden} more, which `--json` lists");
        let above = rows.partition_point(|row| row.number < gap.start);
        lines.insert(above + 1, painter.paint(&note, Look::Dim));
    }
    let lines = lines.iter().map(|line| format!("{}\n", line.trim_end()));
    Ok(lines.collect())
}

/// Leaves out the turns whose numbers are in `gap`.
fn rows<'r>(model: &Model, route: &'r Route, gap: &Range<usize>) -> Fallible<Vec<Row<'r>>> {
    let row = |number, node, cost| -> Fallible<Row> {
        Ok(Row {
            number,
            action: None,
            is_forced: false,
            origin: None,
            node,
            ranked: model.ranked(node)?,
            cost,
            captions: Vec::new(),
        })
    };
    let mut before = &route.start;
    let (mut rows, mut cost) = (vec![row(0, &route.start, Some(0))?], 0_i64);
    for (step, number) in route.steps.iter().zip(1..) {
        cost = cost.saturating_add(step.cost);
        if gap.contains(&number) {
            before = &step.node;
            continue;
        }
        for stage in main_stages(model, step) {
            let is_last = std::ptr::eq(stage.node, &step.node);
            rows.push(Row {
                action: Some(stage.action),
                is_forced: stage.is_forced,
                origin: stage.action.mover.map(|mover| before.state.pieces[mover]),
                ..row(number, stage.node, is_last.then_some(cost))?
            });
            before = stage.node;
        }
    }
    Ok(rows)
}

fn columns(model: &Model, rows: &[Row]) -> Vec<Column> {
    let (game, rules) = (model.game, model.world.rules);
    let mut columns = Vec::new();
    let mut add = |heading: &str, text: &dyn Fn(&Row) -> Option<String>| {
        let texts: Vec<_> = rows
            .iter()
            .map(|row| text(row).unwrap_or_default())
            .collect();
        if texts.iter().any(|text| !text.is_empty()) {
            let is_numeric = texts
                .iter()
                .all(|text| text.is_empty() || text.parse::<i64>().is_ok());
            let marks = texts
                .iter()
                .map(|text| Mark::new(escape(text), Look::Plain));
            let marks = std::iter::once(Mark::new(heading, Look::Dim))
                .chain(marks)
                .collect();
            columns.push(Column { marks, is_numeric });
        }
    };
    let cell = |position: Position| position.show(rules.has_floors);
    let alone = |row: &Row| row.action.filter(|action| action.mover.is_some()).cloned();

    add("#", &|row| (!row.is_forced).then(|| row.number.to_string()));
    add("move", &|row| {
        Some(match row.action {
            None => "start".into(),
            Some(action) if row.is_forced => format!("  {}", model.rule(action).name),
            Some(action) => move_name(model, action),
        })
    });
    add("piece", &|row| Some(piece_name(model, row.action?.mover?)));
    add("direction", &|row| {
        let together = row
            .action
            .filter(|action| action.mover.is_none() && action.dir != Position::ZERO);
        Some(direction(together?.dir, rules.has_floors))
    });
    add("from", &|row| Some(cell(row.origin?)));
    add("to", &|row| match game.start {
        Some(_) => Some(cell(row.node.state.pieces[0])),
        None => Some(cell(alone(row)?.to)),
    });
    add("pushes", &|row| {
        let names = row
            .action?
            .pushed
            .iter()
            .map(|&piece| piece_name(model, piece));
        Some(names.collect::<Vec<_>>().join(", "))
    });
    for (index, name) in words::listed_variables(rules) {
        add(name, &|row| {
            Some(words::variable(model, index, &row.node.state))
        });
    }
    add("shown", &|row| Some(row.captions.join(" · ")));
    for (index, total) in game.totals.iter().enumerate() {
        // A counter that is ranked has its column already.
        if words::listed_variables(rules).all(|(_, name)| name != total.name) {
            add(&total.name, &|row| {
                Some(game.total_value(index, row.ranked[index]).show(rules))
            });
        }
    }
    if game.cost_total.is_none() {
        add("cost", &|row| Some(row.cost?.to_string()));
    }
    for (mark, row) in columns[1].marks[1..].iter_mut().zip(rows) {
        mark.look = match row.action {
            None => Look::Strong,
            Some(_) if row.is_forced => Look::Dim,
            Some(action) => Look::Move(action.rule),
        };
    }
    columns
}

fn lay_out(columns: &[Column], painter: Painter) -> Vec<String> {
    let mut lines = vec![String::new(); columns[0].marks.len()];
    for (index, column) in columns.iter().enumerate() {
        let width = column
            .marks
            .iter()
            .map(|mark| mark.text.width())
            .max()
            .unwrap_or(0);
        for (line, mark) in lines.iter_mut().zip(&column.marks) {
            let gap = if index == 0 { "" } else { "  " };
            let (padding, text) = (
                " ".repeat(width - mark.text.width()),
                painter.paint(&mark.text, mark.look),
            );
            line.extend(if column.is_numeric {
                [gap, &padding, &text]
            } else {
                [gap, &text, &padding]
            });
        }
    }
    lines
}
