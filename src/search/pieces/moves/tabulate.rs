//! Fills the tables, by asking the reference for the moves of a piece while the others wait aside.

use smallvec::SmallVec;

use super::{Class, Hop, Layer, Moves, Options, Outcome, Push, Ray, classes, piece_expr, price};
use crate::analysis::{Likeness, pushing};
use crate::board::Shape;
use crate::diagnostic::Fallible;
use crate::model::{Action, Attempt, Model, Node, Reason, Slots, State};
use crate::position::Position;
use crate::rules::{Game, Geometry, Movers};
use crate::search::pieces::{Refusal, Site};

/// Attempts times pieces: about a second on the largest boards of sliding tiles.
const MAX_WORK: usize = 1 << 27;
/// What an attempt takes besides its pieces, in the same measure. So many are a twentieth of a second.
const ATTEMPT_WORK: usize = MAX_WORK >> 17;
/// Where the other pieces wait, out of everybody's way.
const ASIDE: Position = Position::new(0, -(1 << 40), 0);

/// The game in which only this piece moves, and no `always` holds it back.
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

/// An attempt whose geometry is legal, with its outcome or else the reason for none.
type Landing = (Action, Result<Outcome, Reason>);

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

    fn attempts(&mut self, class: usize, node: &Node) -> Result<Vec<Landing>, Refusal> {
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
                    hops: Vec::new(),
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
