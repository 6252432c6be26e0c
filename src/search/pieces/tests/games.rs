//! Random games with several pieces, on boards small enough for the reference engine.

use fastrand::Rng;

pub struct Game {
    pub source: String,
    pub input: String,
}

/// Alternatives are parted by `|`.
pub struct Writer(pub Rng);

impl Writer {
    pub fn one(&mut self, options: &str) -> String {
        let options: Vec<_> = options.split('|').map(str::trim).collect();
        options[self.0.usize(..options.len())].into()
    }

    /// One of `options` after `prefix`, once in `odds` times.
    pub fn maybe(&mut self, odds: u32, prefix: &str, options: &str) -> String {
        match self.0.u32(..odds) {
            0 => format!("{prefix}{}", self.one(options)),
            _ => String::new(),
        }
    }

    /// Each string of `things` lands on adjacent cells, if there is room for it.
    pub fn board(&mut self, height: usize, width: usize, things: &[String]) -> String {
        let mut cells = vec!['_'; height * width];
        for thing in things {
            let mut free: Vec<_> = (0..cells.len()).filter(|&at| cells[at] == '_').collect();
            for letter in thing.chars() {
                let Some(cell) = self.0.choice(free) else {
                    break;
                };
                cells[cell] = letter;
                let gap = |at: usize| {
                    (at / width).abs_diff(cell / width) + (at % width).abs_diff(cell % width)
                };
                let is_next = |&at: &usize| cells[at] == '_' && gap(at) == 1;
                free = (0..cells.len()).filter(is_next).collect();
            }
        }
        let rows = cells.chunks(width).map(String::from_iter);
        rows.map(|row| row + "\n").collect()
    }

    fn geometry(&mut self, alone: bool) -> String {
        let directions = self.one(
            "orthogonal | orthogonal | orthogonal | orthogonal | around | [east, south, west] |
             [north, (0, 0), (0, 2), west, south]",
        );
        let directions = match alone && self.0.u32(..8) == 0 {
            true => self.one(
                "(if mover.width > 1 then [east, west] else orthogonal) |
                 (if mover.row == 0 then around else [north, east]) | leaps(1, 2) |
                 (if n == 0 then orthogonal else diagonal) |
                 (if k.col > 0 then orthogonal else [east, south])",
            ),
            false => directions,
        };
        match self.0.u32(..12) {
            0..4 if alone => {
                let pushing = self.one(
                    "bs | bs | bs | [bs, k] | bs[0] | [b for b in bs where b.row > 0] |
                     [b for b in bs where b != mover]",
                );
                format!("step {directions}, pushing {pushing}")
            }
            0..7 => format!("step {directions}"),
            7 if alone => self.one("goto mark | goto [top_left, target] | stay | goto bs"),
            _ => format!(
                "slider {directions}{}{}{}",
                self.maybe(2, ", ", "until blocked"),
                self.maybe(4, ", length ", "2 | 1..2 | [1, 3] | 1..n + 1"),
                self.maybe(
                    5,
                    ", while ",
                    "here not on mark | here + dir not on mark | here.row != k.row"
                ),
            ),
        }
    }

    /// `rarity` makes the clauses that read the state rarer.
    fn movement(&mut self, name: &str, rarity: u32, second_total: bool) -> String {
        let movers = self.one("k | k | [k, bs] | [k, bs] | [k, bs] | bs | [k, bs[0]] | [k, [b for b in bs where b.col != k.col]]");
        let alone = self.0.u32(..6) > 0;
        let geometry = self.geometry(alone);
        let mut text = format!(
            "move {name} by {movers}{}: {geometry}",
            if alone { "" } else { " together" }
        );
        if alone {
            text += &self.maybe(12, ", onto ", "cells | [wall, target, '_'] | [open, k]");
            text += &self.maybe(8, ", if ", "to not on mark | mover.label != 'B' or dir != north | from.row <= to.row + 1 | mover.col < 3");
            text += &self.maybe(rarity, ", if ", "to + dir not on bs | k.row <= to.row | all(b.col != to.col or b == mover for b in bs) | n < 2");
        }
        let costs = match (alone, geometry.contains("pushing")) {
            (true, true) => {
                "count(pushed) | 1 + 2 * count(pushed) | 2 | if bs[0] in pushed then 3 else 1"
            }
            (true, false) => {
                "0 | 2 | count(path) | to.row | 1 + n | if mover == k then 1 else 2 | abs(k.col - to.col) | 300"
            }
            _ => "0 | 3 | 1 + abs(dir.row) | 1 + k.row",
        };
        text += &self.maybe(3, ", cost ", costs);
        text += &self.maybe(rarity, ", ", "set n += 1 | set n = any | set n = bs[0].row % 3 | set n = count(b for b in bs where b on target) % 3");
        if second_total {
            text += &self.maybe(2, ", set extra += ", costs);
        }
        text
    }

    fn goal(&mut self) -> String {
        self.one(
            "bs on target | bs on target | target on bs | bs touches target | k on target |
             all(b touches [target, mark] for b in bs) | not some(b not on target for b in bs) |
             count(b for b in bs where b on target) >= 2 | bs[0] on target |
             count(b for b in bs where b on target) == count(bs) | all(t on bs for t in target) |
             sum(b.row for b in bs) == 0 | max(b.col for b in bs) < k.col | k touches right_edge |
             all(b.row == 0 and b.col < 3 for b in bs) | some(b.label == 'B' and b on mark for b in bs) |
             all(b.col == b.label - 'A' for b in bs) | k touches hole | bs touches outside |
             k.row == bs[0].row + 1 | n == 2 | target on [k, bs] | k on mark | k not on cells",
        )
    }
}

pub fn any_rules(seed: u64) -> Game {
    let mut writer = Writer(Rng::with_seed(seed));
    let (height, width) = [(3, 3), (3, 4), (2, 5), (4, 3)][writer.0.usize(..4)];
    let things = writer.one(
        "K A B t t m | K A B t t # m | K A B t m o # | KK A B t t m | K AA BB tt tt m |
         K A B C t t t # | KKK A BB tt m o | K A t m o ## | K AAA B t t o m",
    );
    let things: Vec<_> = things.split(' ').map(String::from).collect();
    let has_counter = writer.0.u32(..3) == 0;
    let (rarity, second_total) = (if has_counter { 3 } else { 16 }, writer.0.u32(..5) == 0);
    let mut lines = vec![
        "puzzle \"Random\"\ntile wall = '#', solid\ntile target = 't'\ntile mark = 'm'".into(),
        writer.one("tile hole = 'o' | tile hole = 'o', sink | tile hole = 'o' | tile hole = ['o', outside], sink | tile hole = 't', sink"),
        writer.one("piece k shaped 'K'\npieces bs shaped 'A'..'C' | pieces bs shaped 'A'..'C'\npiece k shaped 'K'"),
        writer.one("counter n = 0 in 0..2 | counter n = 0 in 0..2, wraps | counter n = any of [0, 1] in 0..2, capped"),
        writer.movement("first", rarity, second_total),
    ];
    if writer.0.bool() {
        lines.push(writer.movement("second", rarity, second_total));
    }
    lines.push(writer.maybe(
        12,
        "",
        "always bs[0] not on mark | always not (bs touches mark) | always k.row <= 2",
    ));
    lines.push(writer.maybe(
        8,
        "",
        "always cost <= 4 | always cost < 3 + k.col | always cost < 4 + bs[0].row",
    ));
    if has_counter {
        lines.push(writer.maybe(
            3,
            "",
            "move wait: stay, set n += 1 | move wait: stay, set n = any, cost 0",
        ));
        lines.push(writer.maybe(2, "", "on enter mark: set n += 1 | on enter: set n = (n * 2 + from.col) % 3 | on move: set n += 1 | on enter target: if mover != k, set n = to.row % 3"));
    }
    let joint = writer.one("| | and | or");
    lines.push(match joint.as_str() {
        "" => format!("goal {}", writer.goal()),
        _ => format!("goal ({}) {joint} ({})", writer.goal(), writer.goal()),
    });
    if second_total {
        lines.push(
            writer.one(
                "minimize cost then extra | minimize cost then extra | minimize extra then cost",
            ),
        );
    }
    let mut source = lines.join("\n");
    if source.contains("minimize extra") {
        source = source.replace("always cost", "always extra");
    }
    if !has_counter && !source.contains("set n") {
        source = source.replace("counter n = ", "let n = 1 // ");
    }
    Game {
        source,
        input: writer.board(height, width, &things),
    }
}
