//! The colour and the label of each piece, tile and move. Pictures and play share them.

use hashbrown::HashSet;

use crate::model::{Model, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    Blue,
    Orange,
    Purple,
    Teal,
    Pink,
    Yellow,
    Green,
    Red,
}

const HUES: [(Hue, &str); 8] = [
    (Hue::Blue, "blue"),
    (Hue::Orange, "orange"),
    (Hue::Purple, "purple"),
    (Hue::Teal, "teal"),
    (Hue::Pink, "pink"),
    (Hue::Yellow, "yellow"),
    (Hue::Green, "green"),
    (Hue::Red, "red"),
];

impl Hue {
    pub fn nth(index: usize) -> Self {
        HUES[index % HUES.len()].0
    }

    /// Tiles start further round the wheel than moves and pieces, which are drawn on them.
    pub fn of_tile(model: &Model, tile: usize) -> Self {
        const ORDER: [Hue; 5] = [Hue::Yellow, Hue::Purple, Hue::Teal, Hue::Pink, Hue::Orange];
        let tiles = &model.world.rules.tiles;
        let earlier = tiles[..tile].iter().filter(|tile| !tile.solid).count();
        Self::named(&tiles[tile].name).unwrap_or(ORDER[earlier % ORDER.len()])
    }

    fn named(name: &str) -> Option<Self> {
        let mut words = name.split('_');
        words.find_map(|word| Some(HUES.iter().find(|(_, own)| *own == word)?.0))
    }
}

pub struct PieceStyle {
    pub hue: Hue,
    /// The value that it began on, if that tells it from the other pieces.
    pub label: Option<String>,
    /// It stands alone in its statement, or is the only piece.
    pub leading: bool,
}

/// One for each piece. A statement named after a colour gets that colour.
pub fn piece_styles(model: &Model) -> Vec<PieceStyle> {
    let groups = &model.game.groups;
    let named: Vec<_> = groups.iter().map(|group| Hue::named(&group.name)).collect();
    let free = HUES.iter().map(|&(hue, _)| hue);
    let mut free = free.filter(|&hue| !named.contains(&Some(hue))).cycle();
    let mut next_hue = || free.next().unwrap_or(Hue::Blue);
    let mut styles = Vec::new();
    for members in model.pieces.chunk_by(|a, b| a.group == b.group) {
        let group = members[0].group;
        let labels: HashSet<_> = members.iter().filter_map(|one| label(&one.label)).collect();
        let distinct = group.is_some() && labels.len() == members.len();
        let lettered = distinct && matches!(members[0].label, Value::Char(_));
        let own = group.and_then(|group| named[group]);
        let shared = own.or_else(|| (!lettered).then(&mut next_hue));
        styles.extend(members.iter().map(|piece| PieceStyle {
            hue: shared.unwrap_or_else(&mut next_hue),
            label: label(&piece.label).filter(|_| distinct),
            leading: group.is_none_or(|group| groups[group].single),
        }));
    }
    styles
}

fn label(value: &Value) -> Option<String> {
    match value {
        Value::Char(letter) => letter.is_alphanumeric().then(|| letter.to_string()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}
