//! Random games of the kinds that one technique or another is for.

use fastrand::Rng;

use super::games::{Game, Writer};

/// One piece walks, and pushes the others.
pub fn warehouse(seed: u64) -> Game {
    let mut writer = Writer(Rng::with_seed(seed));
    let things = writer.one("K A B t t # | K A B t t m | K A B C t t t ## | K A B t t t # m");
    let things: Vec<_> = things.split(' ').map(String::from).collect();
    let source = format!(
        "puzzle \"Warehouse\"\ntile wall = '#', solid\ntile mark = 'm'{}\n\
         tile target = ['t', {}]\npiece k at 'K'\npieces bs at 'A'..'C'\n\
         move walk by k: step {}, pushing bs{}{}\ngoal {}{}",
        writer.maybe(5, ", ", "sink"),
        writer.one("'t' | 'A' | top_edge | 'B', 'C'"),
        writer.one("orthogonal | orthogonal | around | [orthogonal[i] for i in 0..2]"),
        writer.maybe(3, ", cost ", "count(pushed) | 1 + count(pushed) | 1 + to.row | 2"),
        writer.maybe(6, ", if ", "to not on mark | count(pushed) == 0 or dir != north"),
        writer.one("bs on target | bs on target | 't' on bs | bs touches 't' | bs on target and k on 'K'"),
        writer.maybe(6, "\n", "always cost <= 9 | always not (bs touches mark) | always k not on mark | move hop by k: knight, cost 2"),
    );
    Game {
        source,
        input: writer.board(4, 4, &things),
    }
}

/// Numbered tiles on a board that they nearly fill.
pub fn sliding_tiles(seed: u64) -> Game {
    let mut writer = Writer(Rng::with_seed(seed));
    let (height, width) = [(2, 3), (3, 2), (2, 2), (2, 3)][writer.0.usize(..4)];
    let tiles = height * width - [1, 1, 2][writer.0.usize(..3)];
    let things: Vec<_> = ('A'..).take(tiles).map(String::from).collect();
    let source = format!(
        "puzzle \"Tiles\"\npieces ts at 'A'..'Z'\nlet home(t) = t.label - 'A'\n\
         move slide by ts: {}{}\ngoal all({} for t in ts)",
        writer.one("step orthogonal | step orthogonal | step around | slider orthogonal | step [north, east, west, (1, -1)] | step [east, west, south]"),
        writer.maybe(4, ", ", "cost 2 | cost 1 + home(mover) | if mover.label != 'A' or dir != north | cost to.row"),
        writer.one(&format!(
            "home(t) == {width} * t.row + t.col | home(t) + 1 == {width} * t.row + t.col |
             t.row == home(t) / {width} and t.col == home(t) % {width} | t.row == home(t) / {width} |
             home(t) > 2 or home(t) == {width} * t.row + t.col"
        )),
    );
    Game {
        source,
        input: writer.board(height, width, &things),
    }
}

/// A variable remembers a piece by its label.
pub fn remembered_mover(seed: u64) -> Game {
    let mut writer = Writer(Rng::with_seed(seed));
    let things = writer.one("K A B t # | KK A B C t | K AA BB t | KK A B t ##");
    let things: Vec<_> = things.split(' ').map(String::from).collect();
    let source = format!(
        "puzzle \"Memory\"\ntile wall = '#', solid\npiece k shaped 'K'\npieces bs shaped 'A'..'C'\n\
         mode last = {}\nmove slide by [k, bs]: {}, {}{}\ngoal {}",
        writer.one("'Z' of 'A'..'Z' | 'B' of ['K', 'C', 'B', 'A'] | any of ['A', 'B', 'K']"),
        writer.one("step orthogonal | slider orthogonal | step orthogonal, pushing bs"),
        writer.one(
            "cost if last == mover.label then 0 else 1 | cost if last == mover.label then 0 else 2 | if last != mover.label |
             cost if last == mover.label then 1 else 3 | cost if last < mover.label then 1 else 2 |
             cost if last == 'A' then 3 else 1 | cost 1 + sum(b.row for b in bs where b.label == last)"
        ),
        writer.one(", set last = mover.label | , set last = mover.label | ENTER").replace("ENTER", "\non enter: set last = mover.label"),
        writer.one("k touches 't' | bs touches 't' and k touches top_edge | k touches 't' and last == 'B' |
             some(b.label == last and b touches 't' for b in bs) | bs on bottom_edge"),
    );
    Game {
        source,
        input: writer.board(2, 4, &things),
    }
}

/// Two floors, and directions that a mode chooses.
pub fn two_floors(seed: u64) -> Game {
    let mut writer = Writer(Rng::with_seed(seed));
    let things = writer.one("K A B t t | K AA t # | KK A t t");
    let things: Vec<_> = things.split(' ').map(String::from).collect();
    let source = format!(
        "puzzle \"Floors\"\ninput {{ board chars 2 by 2 by 2 }}\ntile wall = '#', solid\n\
         piece k shaped 'K'\npieces bs shaped 'A'..'B'\n{}{}\ngoal {}",
        writer.one(
            "move go by [k, bs]: step orthogonal | move go by [k, bs] together: slider orthogonal |
             move go by k: step orthogonal, pushing bs; move back by bs: step [up, north, west] |
             mode way = up of orthogonal; move go by [k, bs]: step way; move turn: set way = any"
        ).replace("; ", "\n"),
        writer.maybe(3, "\n", "tile void = outside, sink"),
        writer.one("bs touches 't' | all(b.floor == 1 for b in bs) | k on 't' and bs[0] not on cells"),
    );
    Game {
        source,
        input: writer.board(4, 2, &things),
    }
}

/// A room that may be its own mirror image, with boxes that have been pulled off their targets.
pub fn mirrored_warehouse(seed: u64) -> Game {
    const SIDE: usize = 7;
    let mut writer = Writer(Rng::with_seed(seed));
    let (height, width) = [(3, 5), (4, 4), (4, 5), (3, 4)][writer.0.usize(..4)];
    let room: Vec<_> = (1..=height)
        .flat_map(|row| (1..=width).map(move |col| row * SIDE + col))
        .collect();
    let mirror = |cell: usize| cell - cell % SIDE + width + 1 - cell % SIDE;
    let (mut cells, rng) = (vec!['#'; SIDE * (height + 2)], &mut writer.0);
    room.iter().for_each(|&cell| cells[cell] = '_');
    for letter in ['#', 't', 't'] {
        let cell = room[rng.usize(..room.len())];
        (
            cells[cell],
            cells[if rng.u32(..8) > 0 { mirror(cell) } else { cell }],
        ) = (letter, letter);
    }
    let mut boxes: Vec<_> = room
        .iter()
        .copied()
        .filter(|&cell| cells[cell] == 't')
        .collect();
    let mut keeper = room
        .iter()
        .copied()
        .find(|&cell| cells[cell] == '_')
        .unwrap();
    for _ in 0..200 {
        let step = [1, -1, SIDE as isize, -(SIDE as isize)][rng.usize(..4)];
        let (ahead, behind) = (
            keeper.wrapping_add_signed(step),
            keeper.wrapping_add_signed(-step),
        );
        if cells[ahead] != '#' && !boxes.contains(&ahead) {
            boxes
                .iter_mut()
                .filter(|it| **it == behind)
                .for_each(|it| *it = keeper);
            keeper = ahead;
        }
    }
    let marks = |cell: usize, plain, on_target| if cells[cell] == 't' { on_target } else { plain };
    let mut drawn = cells.clone();
    boxes
        .iter()
        .zip(['A', 'A', 'A', 'B'])
        .for_each(|(&cell, it)| drawn[cell] = marks(cell, it, it.to_ascii_lowercase()));
    drawn[keeper] = marks(keeper, 'K', 'k');
    let source = format!(
        "tile wall = '#', solid\ntile target = ['t', 'a', 'b', 'k']\npiece k at ['K', 'k']\n\
         pieces bs at ['A', 'a', 'B', 'b']\nmove walk by k: step orthogonal, pushing bs{}\ngoal {}",
        writer.maybe(2, ", ", "cost count(pushed) | cost 1 + 2 * count(pushed) | cost 2 - count(pushed) |
             cost 1 + count(pushed) * to.col | if count(pushed) == 0 or dir != east |
             set pushes += count(pushed)\nminimize pushes then cost"),
        writer.one("bs on target | bs on target | bs on [target, top_edge, (2, 2)] | bs on target DEADLINE |
             bs on target and bs[0].col <= 2"),
    );
    let deadline = if source.contains("pushes") {
        "\nalways pushes < 4"
    } else {
        "\nalways cost < 12"
    };
    Game {
        source: source.replace("DEADLINE", deadline),
        input: drawn
            .chunks(SIDE)
            .map(|row| String::from_iter(row) + "\n")
            .collect(),
    }
}

/// Forced moves, and rules that may or may not depend on the order of the pieces.
pub fn forced_moves(seed: u64) -> Game {
    let mut writer = Writer(Rng::with_seed(seed));
    let things = writer.one("K A A t t | K A A A t t # | K A A B t t | K AA BB t #");
    let things: Vec<_> = things.split(' ').map(String::from).collect();
    let source = format!(
        "tile wall = '#', solid{}\npiece k at 'K'\npieces bs {}\ncounter n = 0 in 0..2, wraps\n\
         move walk by {}: step orthogonal, pushing bs{}\n{}\ngoal {}{}",
        writer.maybe(8, "\n", "tile hole = top_left, sink"),
        writer.one("at ['A', 'B'] | at ['A', 'B'] | shaped ['A', 'B'] | at ['A', 'B'], overlapping"),
        writer.one("k | k | [k, bs]"),
        writer.maybe(5, ", ", "cost 1 + count(b for b in pushed where b.label == 'A') | if to + dir not on bs |
             cost 1 + first(b.col for b in bs) | set n = [b.row % 3 for b in bs][1]"),
        writer.one("then slide by played.pushed: slider played.dir, until blocked | settle fall by bs: step south |
             settle fall by [k, bs]: slider south, until blocked | then drift by bs: step east |
             then drift by bs: step [north, west] | settle fall by bs: step [south, (1, 1)] |
             then follow by bs: step (0, sign(k.col - here.col)) | on enter: set n = (2 * n + from.col) % 3 |
             then hop by k for b in bs: step b.at - here + north | then drift by bs together: step west"),
        writer.one("bs touches 't' and k on 't' | bs on ['t', bottom_edge] and k on left_edge | bs[1] touches 't' |
             some(b.label == 'B' and b touches 't' for b in bs) | bs touches 't' and n == 2 | k on right_edge and bs touches left_edge"),
        writer.maybe(2, "\nanswer ", "join(\"{m.dir.row}{m.dir.col}{count(m.pushed)}\" for m in route) |
             join(\"{b.label}\" for m in route for b in m.pushed) | count(m for m in route where bs[0] in m.pushed)"),
    );
    Game {
        source,
        input: writer.board(3, 4, &things),
    }
}

/// One large piece, on a board where it has room.
pub fn large_shape(seed: u64) -> Game {
    let mut writer = Writer(Rng::with_seed(seed));
    let things =
        writer.one("KKKKK t # # m | KKKKKKKKK tt # m m | KK K K t t # m | KKKK tttttt ## m");
    let things: Vec<_> = things.split(' ').map(String::from).collect();
    let source = format!(
        "tile wall = '#', solid\ntile mark = {}\npiece k shaped 'K'\nmove go by k: {}{}\ngoal {}",
        writer.one("'m' | 'm' | 'm', sink | ['m', outside], sink"),
        writer.one("step orthogonal | step around | knight | slider orthogonal | goto [top_left, 't', 'm']"),
        writer.maybe(3, "", ", onto [open, wall] | , if not mover touches mark | , cost 2\nalways not k touches 'm'"),
        writer.one("k touches 't' | k touches 't' and k touches mark | k on ['_', 't'] | k touches outside | k not on cells"),
    );
    Game {
        source,
        input: writer.board(8, 9, &things),
    }
}
