//! The list of a route's moves.

use unicode_width::UnicodeWidthStr;

use super::grid::{Look, Mark, Painter};
use crate::model::{Action, Model, Node};
use crate::position::Position;
use crate::render::escape::escape;
use crate::render::words::{direction, piece_name};
use crate::search::Route;

/// A longer route is listed by its two ends.
const MOST_MOVES: usize = 2000;

/// The start, or a move.
struct Row<'a> {
    number: usize,
    action: Option<&'a Action>,
    node: &'a Node,
    cost: i64,
}

struct Column {
    /// The heading, and then a mark for each row.
    marks: Vec<Mark>,
    is_numeric: bool,
}

pub fn moves(model: &Model, route: &Route, painter: Painter) -> String {
    let hidden = route.steps.len().saturating_sub(MOST_MOVES);
    let gap = MOST_MOVES / 2 + 1..MOST_MOVES / 2 + 1 + hidden;
    let rows: Vec<_> = rows(route)
        .filter(|row| !gap.contains(&row.number))
        .collect();
    let mut lines = lay_out(&columns(model, &rows), painter);
    if hidden > 0 {
        let note = format!("… {hidden} more, which `--json` lists");
        lines.insert(gap.start + 1, painter.paint(&note, Look::Dim));
    }
    lines.join("\n") + "\n"
}

fn rows(route: &Route) -> impl Iterator<Item = Row<'_>> {
    let start = Row {
        number: 0,
        action: None,
        node: &route.start,
        cost: 0,
    };
    std::iter::successors(Some(start), |last| {
        let step = route.steps.get(last.number)?;
        Some(Row {
            number: last.number + 1,
            action: Some(&step.action),
            node: &step.node,
            cost: last.cost.saturating_add(step.cost),
        })
    })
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
            let is_numeric = texts.iter().all(|text| text.parse::<i64>().is_ok());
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

    add("#", &|row| Some(row.number.to_string()));
    add("move", &|row| {
        Some(
            row.action
                .map_or("start", |action| &game.moves[action.rule].name)
                .into(),
        )
    });
    add("piece", &|row| Some(piece_name(model, row.action?.mover?)));
    add("direction", &|row| {
        let together = row
            .action
            .filter(|action| action.mover.is_none() && action.dir != Position::ZERO);
        Some(direction(together?.dir, rules.has_floors))
    });
    add("from", &|row| Some(cell(alone(row)?.from)));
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
    for (variable, domain) in game.variables.iter().zip(&model.domains) {
        add(&variable.name, &|row| {
            Some(domain.read(&row.node.state.slots).show(rules))
        });
    }
    for (index, total) in game.totals.iter().enumerate() {
        add(&total.name, &|row| Some(row.node.totals[index].to_string()));
    }
    if game.cost_total.is_none() {
        add("cost", &|row| Some(row.cost.to_string()));
    }
    for (mark, row) in columns[1].marks[1..].iter_mut().zip(rows) {
        mark.look = row
            .action
            .map_or(Look::Strong, |action| Look::Move(action.rule));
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
