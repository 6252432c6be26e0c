//! The engines for games with named pieces.

mod crowd;
mod motion;
mod occupancy;
mod referee;
#[cfg(test)]
mod tests;

use self::crowd::Crowd;
use super::packed::{self, Space};
use super::{Report, Request, Run, Stats};
use crate::compile::Program;
use crate::compile::pieces::{Sites, Terrain};
use crate::model::{Model, Node};

struct Setup<'a> {
    model: &'a Model<'a>,
    program: &'a Program,
    terrain: Terrain<'a>,
    sites: Sites,
    starts: Vec<Node>,
}

impl<'a> Setup<'a> {
    fn new(model: &'a Model, program: &'a Program, request: &Request) -> Run<Self> {
        let terrain = Terrain::new(model)?;
        Ok(Self {
            model,
            program,
            sites: Sites::new(program, terrain.may_leave()),
            terrain,
            starts: match &request.from {
                Some(node) => vec![node.clone()],
                None => model.starts()?,
            },
        })
    }
}

pub(super) fn search(model: &Model, program: &Program, request: &Request) -> Run<Report> {
    let setup = Setup::new(model, program, request)?;
    packed::search(model, request, Crowd::new(&setup))
}

pub(super) fn describe(model: &Model, program: &Program, request: &Request) -> Run<Stats> {
    let setup = Setup::new(model, program, request)?;
    Ok(packed::describe(
        model,
        request,
        Crowd::new(&setup).packing(),
    ))
}
