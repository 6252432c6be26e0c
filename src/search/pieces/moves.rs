//! The moves of each piece alone on the board, or with one that it pushes, as the reference makes them.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Price, Refusal, Site};
use crate::analysis::{Likeness, pushing};
use crate::board::Shape;
use crate::diagnostic::{Fallible, Span};
use crate::model::{Action, Attempt, Model, Node, Reason, Slots, State};
use crate::position::Position;
use crate::rules::{Expr, ExprKind, Game, Geometry, Movers, Type};

/// Attempts times pieces: about a second on the largest boards of sliding tiles.
const MAX_WORK: usize = 1 << 27;
/// What an attempt takes besides its pieces, in the same measure. So many are a twentieth of a second.
const ATTEMPT_WORK: usize = MAX_WORK >> 17;
/// Where the other pieces wait, out of everybody's way.
const ASIDE: Position = Position::new(0, -(1 << 40), 0);

/// The variables' values, by their place in `Moves::layers`.
pub type Layer = u32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Outcome {
    pub price: Price,
    pub layer: Layer,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Hop {
    pub to: Site,
    /// The move's `length` does not pass over it.
    pub is_stop: bool,
    /// Of ending here, if that is legal.
    pub outcome: Option<Outcome>,
}

/// One move in one direction. A step or a jump has a single hop.
#[derive(Clone, PartialEq, Eq)]
pub struct Ray {
    pub hops: SmallVec<[Hop; 1]>,
    pub until_blocked: bool,
}

/// A step onto a piece of some class, which goes on to `beyond`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Push {
    pub to: Site,
    pub class: usize,
    pub beyond: Site,
    pub outcome: Outcome,
}

/// What a piece can do from one site in one layer.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Options {
    pub rays: Vec<Ray>,
    pub pushes: Vec<Push>,
}

/// Pieces that no move tells apart.
pub struct Class {
    pub members: Vec<usize>,
    /// In order: at least all that they can reach.
    pub sites: Vec<Site>,
    /// By layer and site.
    pub options: Vec<Vec<Options>>,
}

pub struct Moves {
    pub classes: Vec<Class>,
    pub class_of: Vec<usize>,
    pub layers: Vec<Slots>,
}

impl Class {
    pub fn all_options(&self) -> impl Iterator<Item = (Site, &Options)> + Clone {
        (self.options.iter())
            .flat_map(|layer| self.sites.iter().map(|&site| (site, &layer[site as usize])))
    }
}

impl Options {
    /// Where it can end without pushing.
    pub fn landings(&self) -> impl Iterator<Item = (Site, Outcome)> + Clone {
        let hops = self.rays.iter().flat_map(|ray| &ray.hops);
        hops.filter_map(|hop| Some((hop.to, hop.outcome?)))
    }
}

pub fn price(totals: &[i64], bits: u32) -> Option<Price> {
    let half = |index: usize| {
        totals
            .get(index)
            .map_or(Some(0), |&it| (it >> bits == 0).then_some(it as u64))
    };
    Some(half(0)? << 32 | half(1)?)
}

/// An expression for one piece.
pub fn piece_expr(model: &Model, piece: usize) -> Fallible<Expr> {
    let (group, span) = (
        model.pieces[piece].group.expect("it is named"),
        Span::default(),
    );
    if model.game.groups[group].single {
        return Ok(Expr::new(ExprKind::Group(group), Type::Piece, span));
    }
    let list = Expr::new(ExprKind::Group(group), Type::list(Type::Piece), span);
    let index = Expr::number((piece - model.world.members(group)?.start) as i64, span);
    Ok(Expr::new(
        ExprKind::Index(list.into(), index.into()),
        Type::Piece,
        span,
    ))
}

/// For each piece, the number of its class under `likeness`. They count up from 0.
pub fn classes(model: &Model, likeness: &Likeness) -> Vec<usize> {
    let mut numbers = HashMap::new();
    let class = |(number, piece): (usize, &crate::model::Piece)| {
        let group = piece.group.expect("it is named");
        let marks = (
            likeness.order[group].map(|_| number),
            likeness.label[group].map(|_| piece.label.order()),
        );
        let next = numbers.len();
        *numbers
            .entry((group, marks, piece.offsets.clone()))
            .or_insert(next)
    };
    model.pieces.iter().enumerate().map(class).collect()
}

/// The game in which only this piece moves, a slider may stop anywhere, and nothing is forbidden.
fn game_of(model: &Model, piece: usize, start: &State) -> Fallible<Game> {
    let mut game = Game {
        moves: Vec::new(),
        always: Vec::new(),
        ..model.game.clone()
    };
    for rule in &model.game.moves {
        let Movers::Each(movers) = &rule.movers else {
            continue;
        };
        let mut evaluator = crate::model::Evaluator::new(model.world, model.scope(start));
        if evaluator.pieces(movers)?.contains(&piece) {
            let mut rule = rule.clone();
            rule.movers = Movers::Each(piece_expr(model, piece)?);
            game.moves.push(rule);
        }
    }
    Ok(game)
}

struct Tabulator<'m> {
    shape: Shape,
    moves: Moves,
    /// For each class: its own game, and for each rule there, whether it slides until blocked.
    models: Vec<(Model<'m>, Vec<bool>)>,
    /// By class: whether each site is among its own, and by layer, how many of them are done.
    is_reached: Vec<Vec<bool>>,
    done: Vec<Vec<usize>>,
    work: usize,
}

impl Moves {
    pub fn new(model: &Model, starts: &[Node]) -> Result<Self, Refusal> {
        let class_of = classes(model, &Likeness::of_moves(model.world.rules));
        let (mut classes, mut games, mut blocked) = (Vec::<Class>::new(), Vec::new(), Vec::new());
        let shape = model.world.board()?.shape;
        for (piece, &class) in class_of.iter().enumerate() {
            if class == classes.len() {
                if (class + 1) * shape.cells() > MAX_WORK / ATTEMPT_WORK {
                    return Err(Refusal::Input);
                }
                classes.push(Class {
                    members: Vec::new(),
                    sites: Vec::new(),
                    options: Vec::new(),
                });
                let mut game = game_of(model, piece, &starts[0].state)?;
                let free = |rule: &mut crate::rules::Move| match &mut rule.geometry {
                    Geometry::Slider(slider) => std::mem::take(&mut slider.until_blocked),
                    _ => false,
                };
                blocked.push(game.moves.iter_mut().map(free).collect());
                games.push(game);
            }
            classes[class].members.push(piece);
        }
        let models = games
            .iter()
            .map(|game| Model::of_game(model.world, game, Vec::new()));
        let mut tabulator = Tabulator {
            shape,
            models: models
                .collect::<Fallible<Vec<_>>>()?
                .into_iter()
                .zip(blocked)
                .collect(),
            is_reached: vec![vec![false; shape.cells()]; classes.len()],
            done: vec![Vec::new(); classes.len()],
            moves: Self {
                classes,
                class_of,
                layers: Vec::new(),
            },
            work: 0,
        };
        for start in starts {
            tabulator.layer(&start.state.slots);
            for (piece, &position) in start.state.pieces.iter().enumerate() {
                tabulator.reach(tabulator.moves.class_of[piece], position)?;
            }
        }
        while tabulator.pass()? {}
        (tabulator.moves.classes.iter_mut()).for_each(|class| class.sites.sort_unstable());
        Ok(tabulator.moves)
    }
}

impl Tabulator<'_> {
    fn layer(&mut self, slots: &Slots) -> Layer {
        let layers = &mut self.moves.layers;
        let known = layers.iter().position(|known| known == slots);
        known.unwrap_or_else(|| {
            layers.push(slots.clone());
            layers.len() - 1
        }) as Layer
    }

    fn reach(&mut self, class: usize, position: Position) -> Result<Site, Refusal> {
        let cell = self.shape.cell(position).ok_or(Refusal::Input)?;
        if !std::mem::replace(&mut self.is_reached[class][cell], true) {
            self.moves.classes[class].sites.push(cell as Site);
        }
        Ok(cell as Site)
    }

    /// Tabulates what has been reached so far, and says whether any of it was new.
    fn pass(&mut self) -> Result<bool, Refusal> {
        let (mut has_worked, classes) = (false, self.models.len());
        if self.moves.layers.len() * classes * self.shape.cells() > MAX_WORK / ATTEMPT_WORK {
            return Err(Refusal::Input);
        }
        for (layer, class) in
            (0..self.moves.layers.len()).flat_map(|it| (0..classes).map(move |class| (it, class)))
        {
            if self.done[class].len() == layer {
                self.done[class].push(0);
                (self.moves.classes[class].options)
                    .push(vec![Options::default(); self.shape.cells()]);
            }
            while let Some(&site) = self.moves.classes[class].sites.get(self.done[class][layer]) {
                self.moves.classes[class].options[layer][site as usize] =
                    self.options(class, layer, site)?;
                self.done[class][layer] += 1;
                has_worked = true;
            }
        }
        Ok(has_worked)
    }

    /// Each attempt whose geometry is legal, with its outcome or else the reason for none.
    fn attempts(
        &mut self,
        class: usize,
        node: &Node,
    ) -> Result<Vec<(Action, Result<Outcome, Reason>)>, Refusal> {
        let mut attempts = Vec::new();
        self.models[class].0.attempts(node, &mut |attempt| {
            attempts.push(attempt);
            Ok(())
        })?;
        let mut landed = Vec::new();
        for attempt in attempts {
            self.work += ATTEMPT_WORK + node.state.pieces.len();
            match attempt {
                Attempt::Legal(step) => {
                    let price = price(&step.node.totals, 20).ok_or(Refusal::Input)?;
                    landed.push((
                        step.action,
                        Ok(Outcome {
                            price,
                            layer: self.layer(&step.node.state.slots),
                        }),
                    ));
                }
                Attempt::Rejected(action, rejection) => match rejection.reason {
                    Reason::OffBoard | Reason::Solid | Reason::Piece(_) | Reason::While => {}
                    reason => landed.push((action, Err(reason))),
                },
            }
        }
        if self.work > MAX_WORK {
            Err(Refusal::Input)
        } else {
            Ok(landed)
        }
    }

    fn options(&mut self, class: usize, layer: usize, site: Site) -> Result<Options, Refusal> {
        let (game, mover) = (
            self.models[class].0.game,
            self.moves.classes[class].members[0],
        );
        let (mut options, mut ahead) = (Options::default(), Vec::new());
        let state = State {
            pieces: SmallVec::from_elem(ASIDE, self.moves.class_of.len()),
            slots: self.moves.layers[layer].clone(),
        };
        let mut node = Node {
            state,
            totals: game.first_totals(),
        };
        node.state.pieces[mover] = self.shape.position(site as usize);
        for (action, verdict) in self.attempts(class, &node)? {
            if pushing(&game.moves[action.rule]).is_some()
                && action.steps > 0
                && !ahead.contains(&action.to)
            {
                ahead.push(action.to);
            }
            if action.steps <= 1 {
                let until_blocked = self.models[class].1[action.rule];
                options.rays.push(Ray {
                    hops: SmallVec::new(),
                    until_blocked,
                });
            }
            let to = match verdict {
                Ok(_) => self.reach(class, action.to)?,
                // A hop beyond the longest may leave the board. It is dropped below.
                Err(_) => self.shape.cell(action.to).unwrap_or(0) as Site,
            };
            let hop = Hop {
                to,
                is_stop: verdict != Err(Reason::Length),
                outcome: verdict.ok(),
            };
            options
                .rays
                .last_mut()
                .expect("a ray has begun")
                .hops
                .push(hop);
        }
        for ray in &mut options.rays {
            ray.hops.truncate(
                ray.hops
                    .iter()
                    .rposition(|hop| hop.is_stop)
                    .map_or(0, |last| last + 1),
            );
        }
        options
            .rays
            .retain(|ray| ray.hops.iter().any(|hop| hop.outcome.is_some()));
        options.rays.sort_by_key(|ray| ray.hops[0].to);
        ahead.sort_unstable();
        for pushed_class in 0..self.models.len() {
            let members = &self.moves.classes[pushed_class].members;
            let Some(&pushed) = members.iter().find(|&&it| it != mover) else {
                continue;
            };
            for &to in &ahead {
                node.state.pieces[pushed] = to;
                for (action, verdict) in self.attempts(class, &node)? {
                    if let (Ok(outcome), false) = (verdict, action.pushed.is_empty()) {
                        let (to, beyond) = (
                            self.reach(class, to)?,
                            self.reach(pushed_class, to + action.dir)?,
                        );
                        options.pushes.push(Push {
                            to,
                            class: pushed_class,
                            beyond,
                            outcome,
                        });
                    }
                }
            }
            node.state.pieces[pushed] = ASIDE;
        }
        Ok(options)
    }
}
