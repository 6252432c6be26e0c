//! The limits `is_tree` and `is_connected`.

use super::Limits;
use super::facts::all_of;
use crate::diagnostic::{Fallible, Span};
use crate::judge::numbers::NumberSet;
use crate::judge::sample::field;
use crate::model::{Value, World};
use crate::rules::{
    Arithmetic, BinaryOp, Comparison, Count, Expr, ExprKind, Fold, Generator, GraphLimit,
    InputItem, Property, Type,
};

#[derive(Clone, Copy)]
pub struct Graph<'r> {
    pub limit: &'r GraphLimit,
    pub span: Span,
}

pub enum Flaw {
    /// The edge of this index closes a cycle.
    Cycle(usize),
    /// No path joins these two nodes.
    Apart(i64, i64),
}

/// Disjoint sets of the numbers from 0.
pub struct Components(Vec<usize>);

impl Components {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// The least member of its set.
    pub fn root(&mut self, mut node: usize) -> usize {
        while self.0[node] != node {
            self.0[node] = self.0[self.0[node]];
            node = self.0[node];
        }
        node
    }

    /// False if they were joined already.
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b)] = a.min(b);
        a != b
    }
}

impl Graph<'_> {
    pub fn nodes(&self, world: &World) -> Fallible<NumberSet> {
        Ok(NumberSet::of(&world.evaluate(&self.limit.nodes)?))
    }

    /// The ranks of an edge's ends among the nodes, if both are nodes.
    pub fn ends(&self, edge: &Value, nodes: &NumberSet) -> Option<[usize; 2]> {
        let ends = self.limit.ends.map(|end| field(edge, end).order() as i64);
        let are_nodes = ends.iter().all(|&end| nodes.contains(end));
        are_nodes.then(|| ends.map(|end| nodes.rank(end) as usize))
    }

    /// Too few edges, and ends that are no nodes, are left to the implied conditions.
    pub fn flaw(&self, world: &World) -> Fallible<Option<Flaw>> {
        let edges = world.case.inputs[self.limit.edges].clone().into_list();
        let nodes = self.nodes(world)?;
        if nodes.len() > edges.len() as u64 + 1 {
            return Ok(None);
        }
        let mut components = Components::new(nodes.len() as usize);
        for (index, edge) in edges.iter().enumerate() {
            world.budget.tick(8)?;
            let Some([a, b]) = self.ends(&edge, &nodes) else {
                return Ok(None);
            };
            if !components.join(a, b) && self.limit.is_tree {
                return Ok(Some(Flaw::Cycle(index)));
            }
        }
        let apart = (0..nodes.len()).find(|&node| components.root(node as usize) != 0);
        Ok(apart.and_then(|node| Some(Flaw::Apart(nodes.first()?, nodes.get(node)?))))
    }

    /// That each end is a node, and that there are as many edges as it takes.
    pub(super) fn implied(&self, limits: &Limits) -> Vec<Expr> {
        let GraphLimit { edges, nodes, .. } = self.limit;
        let expr = |kind, ty| Expr::new(kind, ty, self.span);
        let binary = |op, a: Expr, b: Expr, ty| expr(ExprKind::Binary(op, a.into(), b.into()), ty);
        let count_of = |items: Expr| {
            let (fold, items, otherwise) = (Fold::Count, items.into(), None);
            expr(
                ExprKind::Fold {
                    fold,
                    items,
                    otherwise,
                },
                Type::Number,
            )
        };
        let list = expr(
            ExprKind::Input(*edges),
            limits.rules.input.names[*edges].ty.clone(),
        );
        let record = list.ty.item().cloned().unwrap_or(Type::Any);
        let are_nodes = self.limit.ends.map(|end| {
            let edge = expr(ExprKind::Local(0), record.clone());
            let end = expr(
                ExprKind::Property(edge.into(), Property::Field(end)),
                Type::Number,
            );
            let each = Generator {
                name: "edge".into(),
                ty: record.clone(),
                source: list.clone(),
                filter: None,
            };
            all_of(
                binary(BinaryOp::In, end, nodes.clone(), Type::Truth),
                vec![each],
            )
        });
        let count = match limits.item_named(*edges) {
            Some(InputItem::Records {
                count: Count::Exactly(count),
                ..
            }) => count.clone(),
            _ => count_of(list),
        };
        let least = binary(
            BinaryOp::Arithmetic(Arithmetic::Subtract),
            count_of(nodes.clone()),
            Expr::number(1, self.span),
            Type::Number,
        );
        let comparison = match self.limit.is_tree {
            true => Comparison::Equal,
            false => Comparison::GreaterOrEqual,
        };
        let has_enough = binary(BinaryOp::Compare(comparison), count, least, Type::Truth);
        are_nodes.into_iter().chain([has_enough]).collect()
    }
}
