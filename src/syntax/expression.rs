//! Builds expressions, by precedence.

use pest::pratt_parser::{Assoc::Left, ConstPrattParser, Op, pratt_precedence};

use super::node::Node;
use super::tree::{Call, Comprehension, Expr, ExprKind, Fragment, Generator};
use super::{MOST_NESTING, MOST_OPERATORS, Parsed, Rule, text, too_deep};
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::{Arithmetic, BinaryOp, Comparison};

/// Loosest first.
static PRECEDENCE: ConstPrattParser<Rule, 13> = ConstPrattParser::new_const(pratt_precedence![
    Op::infix(Rule::kw_or, Left),
    Op::infix(Rule::kw_and, Left),
    Op::prefix(Rule::kw_not),
    Op::infix(Rule::comparison, Left)
        | Op::infix(Rule::membership, Left)
        | Op::infix(Rule::exclusion, Left),
    Op::prefix(Rule::kw_at),
    Op::infix(Rule::dots, Left),
    Op::infix(Rule::additive, Left),
    Op::infix(Rule::multiplicative, Left),
    Op::prefix(Rule::minus),
    Op::postfix(Rule::index) | Op::postfix(Rule::property),
]);

pub fn expr<'s>(node: &Node<'s>) -> Parsed<Expr<'s>> {
    Depth::default().expr(node)
}

pub fn expr_in<'s>(parent: &Node<'s>) -> Parsed<Expr<'s>> {
    expr(&parent.get(Rule::expr))
}

pub fn optional_expr<'s>(parent: &Node<'s>) -> Parsed<Option<Expr<'s>>> {
    let node = parent.find(Rule::expr);
    node.map(|node| expr(&node)).transpose()
}

pub fn all_exprs<'s>(parent: &Node<'s>) -> Parsed<Vec<Expr<'s>>> {
    Depth::default().all(parent)
}

pub fn generator<'s>(node: &Node<'s>) -> Parsed<Generator<'s>> {
    Depth::default().generator(node)
}

pub fn generators<'s>(parent: &Node<'s>) -> Parsed<Vec<Generator<'s>>> {
    Depth::default().generators(parent)
}

/// What lies around the expression being built. Capping it caps the height of the tree.
#[derive(Clone, Copy, Default)]
struct Depth {
    nesting: usize,
    operators: usize,
}

impl Depth {
    fn expr<'s>(self, node: &Node<'s>) -> Parsed<Expr<'s>> {
        if self.nesting > MOST_NESTING {
            return Err(too_deep(node.span()).into());
        }
        let mut inner = self.under(count_operators(node)?, node)?;
        inner.nesting += 1;
        PRECEDENCE
            .map_primary(|primary| inner.primary(&node.beside(primary)))
            .map_prefix(|operator, operand| Ok(prefix(&node.beside(operator), operand?)))
            .map_postfix(|operand, operator| inner.postfix(operand?, &node.beside(operator)))
            .map_infix(|left, operator, right| Ok(infix(left?, &node.beside(operator), right?)))
            .parse(node.pair.clone().into_inner())
    }

    fn under(mut self, operators: usize, node: &Node) -> Parsed<Self> {
        self.operators += operators;
        if self.operators <= MOST_OPERATORS {
            return Ok(self);
        }
        let message = format!("this expression chains more than {MOST_OPERATORS} operators");
        let hint = "use a list, as in `x in [1, 2, 3]` or `sum([a, b, c])`";
        Err(Diagnostic::error(message)
            .at(node.span(), "")
            .hint(hint)
            .into())
    }

    fn all<'s>(self, parent: &Node<'s>) -> Parsed<Vec<Expr<'s>>> {
        let is_value = |part: &Node| matches!(part.rule(), Rule::expr | Rule::first_value);
        let values = parent.parts().filter(is_value);
        values.map(|node| self.expr(&node)).collect()
    }

    fn primary<'s>(self, node: &Node<'s>) -> Parsed<Expr<'s>> {
        let kind = match node.rule() {
            Rule::number => ExprKind::Number(node.text().parse().unwrap_or(i128::MAX)),
            Rule::character => ExprKind::Char(text::character(node)?),
            Rule::kw_true => ExprKind::Truth(true),
            Rule::kw_false => ExprKind::Truth(false),
            Rule::template => ExprKind::Text(self.fragments(node)?),
            Rule::reference => self.reference(node)?,
            Rule::list if node.has(Rule::generator) => self.comprehension(node)?.kind,
            Rule::list => ExprKind::List(self.all(node)?),
            Rule::parenthesis => match <[Expr; 1]>::try_from(self.all(node)?) {
                Ok([only]) => only.kind,
                Err(coordinates) => ExprKind::Position(coordinates),
            },
            _ => self.conditional(node)?,
        };
        let span = node.span();
        Ok(Expr { kind, span })
    }

    fn reference<'s>(self, node: &Node<'s>) -> Parsed<ExprKind<'s>> {
        let name = node.name();
        let Some(list) = node.find(Rule::arguments) else {
            return Ok(ExprKind::Name(name.text));
        };
        let arguments = if list.has(Rule::generator) {
            let others = list.all(Rule::expr).skip(1).map(|it| self.expr(&it));
            std::iter::once(self.comprehension(&list))
                .chain(others)
                .collect::<Parsed<_>>()?
        } else {
            self.all(&list)?
        };
        let fallback = list.find(Rule::fallback);
        let otherwise = fallback.map(|fallback| self.expr(&fallback.get(Rule::expr)));
        Ok(ExprKind::Call(Box::new(Call {
            name,
            arguments,
            otherwise: otherwise.transpose()?,
        })))
    }

    fn comprehension<'s>(self, brackets: &Node<'s>) -> Parsed<Expr<'s>> {
        let item = self.expr(&brackets.get(Rule::expr))?;
        let last = brackets.all(Rule::generator).last();
        let span = item.span.to(last.expect("it has a `for`").span());
        let generators = self.generators(brackets)?;
        let kind = ExprKind::Comprehension(Box::new(Comprehension { item, generators }));
        Ok(Expr { kind, span })
    }

    fn generators<'s>(self, parent: &Node<'s>) -> Parsed<Vec<Generator<'s>>> {
        let nodes = parent.all(Rule::generator);
        nodes.map(|node| self.generator(&node)).collect()
    }

    fn generator<'s>(self, node: &Node<'s>) -> Parsed<Generator<'s>> {
        let mut parts = self.all(node)?.into_iter();
        Ok(Generator {
            variable: node.name(),
            source: parts.next().expect("a list follows `in`"),
            filter: parts.next(),
        })
    }

    fn fragments<'s>(self, template: &Node<'s>) -> Parsed<Vec<Fragment<'s>>> {
        let fragments = template.parts().filter_map(|part| match part.rule() {
            Rule::text => Some(text::unescape(part.text(), part.span().start).map(Fragment::Text)),
            Rule::interpolation => Some(self.expr(&part.get(Rule::expr)).map(Fragment::Value)),
            _ => None,
        });
        fragments.collect()
    }

    /// The grammar keeps an `else if` chain flat.
    fn conditional<'s>(self, node: &Node<'s>) -> Parsed<ExprKind<'s>> {
        let branches = node.all(Rule::kw_if).count();
        let mut parts = self.under(branches, node)?.all(node)?;
        let mut chain = parts.pop().expect("a value follows `else`");
        while let (Some(then), Some(condition)) = (parts.pop(), parts.pop()) {
            let span = condition.span.to(chain.span);
            let kind = ExprKind::If(condition.into(), then.into(), chain.into());
            chain = Expr { kind, span };
        }
        Ok(chain.kind)
    }

    fn postfix<'s>(self, operand: Expr<'s>, operator: &Node<'s>) -> Parsed<Expr<'s>> {
        let span = operand.span.to(operator.span());
        let kind = match operator.find(Rule::expr) {
            Some(index) => ExprKind::Index(operand.into(), self.expr(&index)?.into()),
            None => ExprKind::Property(operand.into(), operator.keyword()),
        };
        Ok(Expr { kind, span })
    }
}

/// Also refuses two comparisons in a row.
fn count_operators(node: &Node) -> Parsed<usize> {
    let mut count = 0;
    let mut compared = false;
    for part in node.parts() {
        match part.rule() {
            Rule::comparison | Rule::membership | Rule::exclusion if compared => {
                return Err(chained_comparison(part.span()));
            }
            Rule::comparison | Rule::membership | Rule::exclusion => compared = true,
            Rule::kw_and | Rule::kw_or => compared = false,
            Rule::dots | Rule::additive | Rule::multiplicative => {}
            Rule::kw_not | Rule::kw_at | Rule::minus | Rule::index | Rule::property => {}
            _ => continue,
        }
        count += 1;
    }
    Ok(count)
}

fn chained_comparison(second: Span) -> Box<Diagnostic> {
    Diagnostic::error("comparisons do not chain")
        .at(second, "a second comparison")
        .hint("write `a <= b and b <= c`, or `b in a..c`")
        .into()
}

fn prefix<'s>(operator: &Node, operand: Expr<'s>) -> Expr<'s> {
    let span = operator.span().to(operand.span);
    let kind = match (operator.rule(), &operand.kind) {
        (Rule::kw_not, _) => ExprKind::Not(operand.into()),
        (Rule::kw_at, _) => ExprKind::At(operand.into()),
        (_, ExprKind::Number(number)) => ExprKind::Number(-number),
        _ => ExprKind::Negate(operand.into()),
    };
    Expr { kind, span }
}

fn infix<'s>(left: Expr<'s>, operator: &Node, right: Expr<'s>) -> Expr<'s> {
    let span = left.span.to(right.span);
    let kind = match operator.rule() {
        Rule::dots => ExprKind::Range(left.into(), right.into()),
        Rule::exclusion => {
            ExprKind::Not(infix(left, &operator.get(Rule::membership), right).into())
        }
        _ => ExprKind::Binary(binary_op(operator.text()), left.into(), right.into()),
    };
    Expr { kind, span }
}

fn binary_op(text: &str) -> BinaryOp {
    match text {
        "or" => BinaryOp::Or,
        "and" => BinaryOp::And,
        "in" => BinaryOp::In,
        "on" => BinaryOp::On,
        "touches" => BinaryOp::Touches,
        "==" => BinaryOp::Compare(Comparison::Equal),
        "!=" => BinaryOp::Compare(Comparison::NotEqual),
        "<" => BinaryOp::Compare(Comparison::Less),
        "<=" => BinaryOp::Compare(Comparison::LessOrEqual),
        ">" => BinaryOp::Compare(Comparison::Greater),
        ">=" => BinaryOp::Compare(Comparison::GreaterOrEqual),
        "+" => BinaryOp::Arithmetic(Arithmetic::Add),
        "-" => BinaryOp::Arithmetic(Arithmetic::Subtract),
        "*" => BinaryOp::Arithmetic(Arithmetic::Multiply),
        "/" => BinaryOp::Arithmetic(Arithmetic::Divide),
        "%" => BinaryOp::Arithmetic(Arithmetic::Remainder),
        _ => unreachable!("{text} is not an operator"),
    }
}
