//! Builds the lines of `input`, `limits` and `level` blocks.

use super::expression::{all_exprs, expr, expr_in, optional_expr};
use super::node::Node;
use super::tree::*;
use super::{Parsed, Rule, text};
use crate::rules::{CellFormat, Unit};

pub fn input_items<'s>(block: &Node<'s>) -> Parsed<Vec<InputItem<'s>>> {
    let (mut items, mut last_end) = (Vec::new(), None);
    for node in block.parts() {
        let item = match node.rule() {
            Rule::numbers => InputItem::Numbers(node.names()?),
            Rule::named_item => InputItem::Named(node.name(), reading(&node)?),
            Rule::board => InputItem::Board(grid(&node)?),
            Rule::string => InputItem::Literal(text::string(&node)?, node.span()),
            Rule::ignoring => InputItem::Ignoring(text::string(&node.get(Rule::string))?),
            Rule::cases => InputItem::Cases(cases(&node)?),
            _ => continue,
        };
        let last_end = last_end.replace(node.span().end);
        if last_end.is_some_and(|end| node.is_below(end)) && node.rule() != Rule::cases {
            items.push(InputItem::LineEnd);
        }
        items.push(item);
    }
    Ok(items)
}

fn reading<'s>(item: &Node<'s>) -> Parsed<Reading<'s>> {
    let node = item.parts().last().expect("something follows `=`");
    let unit = match node.keyword().text {
        "numbers" => Unit::Number,
        "digits" => Unit::Digit,
        "char" | "chars" => Unit::Char,
        "word" | "words" => Unit::Word,
        _ => Unit::Line,
    };
    Ok(match node.rule() {
        Rule::records => Reading::Records(count(&node)?, input_items(&node)?),
        Rule::grid => Reading::Grid(grid(item)?),
        Rule::run => Reading::List(unit, count(&node)?),
        _ => Reading::Single(unit),
    })
}

fn count<'s>(node: &Node<'s>) -> Parsed<Count<'s>> {
    Ok(match optional_expr(node)? {
        Some(count) => Count::Exactly(count),
        None if node.has(Rule::until_end) => Count::UntilEnd,
        None => Count::UntilLineEnd,
    })
}

fn grid<'s>(item: &Node<'s>) -> Parsed<Grid<'s>> {
    let node = item.get(Rule::grid);
    let cells = node.parts().find_map(|word| match word.rule() {
        Rule::kw_numbers => Some(CellFormat::Numbers),
        Rule::kw_digits => Some(CellFormat::Digits),
        Rule::kw_chars => Some(CellFormat::Chars),
        _ => None,
    });
    let sizes = node.find(Rule::sizes).map(|sizes| all_exprs(&sizes));
    Ok(Grid {
        span: item.span(),
        cells: cells.unwrap_or(CellFormat::Lines),
        brackets: node.has(Rule::kw_brackets),
        sizes: sizes.transpose()?.unwrap_or_default(),
        alphabet: optional_expr(&node)?,
    })
}

fn cases<'s>(node: &Node<'s>) -> Parsed<Cases<'s>> {
    let head = node.parts().nth(1).expect("`cases` says when they end");
    let end = match head.rule() {
        Rule::until_end => CasesEnd::EndOfInput,
        Rule::sentinel => CasesEnd::Sentinel(expr_in(&head)?),
        _ => CasesEnd::Count(expr(&head)?),
    };
    Ok(Cases {
        span: node.keyword().span.to(head.span()),
        end,
        items: input_items(node)?,
    })
}

pub fn limits<'s>(block: &Node<'s>) -> Parsed<Vec<Limit<'s>>> {
    let lines = block.parts().filter_map(|line| match line.rule() {
        Rule::holds => Some(holds(&line)),
        Rule::expr => Some(expr(&line).map(Limit::Condition)),
        _ => None,
    });
    lines.collect()
}

fn holds<'s>(node: &Node<'s>) -> Parsed<Limit<'s>> {
    let once = node.find(Rule::kw_once).map(|once| Expr {
        kind: ExprKind::Number(1),
        span: once.span(),
    });
    let times = node.find(Rule::times).map(|times| expr_in(&times));
    let shapes = node.find(Rule::shapes).map(|shapes| expr_in(&shapes));
    Ok(Limit::Holds {
        shapes: shapes.transpose()?.map(Box::new),
        span: node.span(),
        values: expr_in(node)?,
        times: times.transpose()?.or(once),
    })
}

pub fn level<'s>(block: &Node<'s>) -> Parsed<Level<'s>> {
    let name = block.get(Rule::string);
    let is_line = |part: &Node| matches!(part.rule(), Rule::level_input | Rule::expect);
    let lines = block.parts().filter(is_line).map(|line| level_line(&line));
    Ok(Level {
        name: text::string(&name)?,
        name_span: name.span(),
        lines: lines.collect::<Parsed<_>>()?,
    })
}

fn level_line<'s>(line: &Node<'s>) -> Parsed<LevelLine<'s>> {
    let value = line.parts().nth(1).expect("a value follows the keyword");
    let mut text = match value.rule() {
        Rule::integer => text::integer(&value)?.to_string(),
        Rule::string => text::string(&value)?,
        _ => text::raw_string(&value)?,
    };
    if (line.rule(), value.rule()) == (Rule::expect, Rule::raw_string) && text.ends_with('\n') {
        text.pop();
    }
    Ok(LevelLine {
        keyword: line.keyword(),
        text,
        span: value.span(),
    })
}
