//! The outline of a set of squares, with rounded corners.

use std::collections::BTreeSet;

use super::layout::SIDE;
use super::markup::put;

/// A column and a row.
pub type Square = (i64, i64);
type Heading = (i64, i64);

/// Clockwise round a square: the heading of each side, and the corner that it starts from.
const SIDES: [(Heading, Square); 4] = [
    ((1, 0), (0, 0)),
    ((0, 1), (1, 0)),
    ((-1, 0), (1, 1)),
    ((0, -1), (0, 1)),
];

fn right((x, y): Heading) -> Heading {
    (-y, x)
}

fn left((x, y): Heading) -> Heading {
    (y, -x)
}

/// Path data. Squares that meet only at a corner stay apart.
pub fn outline(squares: &[Square], inset: i64, radius: i64) -> String {
    let inside: BTreeSet<_> = squares.iter().copied().collect();
    let mut edges = BTreeSet::new();
    for &(x, y) in squares {
        for (heading, corner) in SIDES {
            let outward = left(heading);
            if !inside.contains(&(x + outward.0, y + outward.1)) {
                edges.insert(((x + corner.0, y + corner.1), heading));
            }
        }
    }
    let (mut path, mut untraced) = (String::new(), edges.clone());
    while let Some(&first) = untraced.first() {
        let ((mut at, mut heading), mut command) = (first, 'M');
        while untraced.remove(&(at, heading)) {
            at = (at.0 + heading.0, at.1 + heading.1);
            let onward = [right(heading), heading]
                .into_iter()
                .find(|&onward| edges.contains(&(at, onward)))
                .unwrap_or(left(heading));
            if onward != heading {
                path.push(std::mem::replace(&mut command, 'L'));
                path += &corner(at, heading, onward, inset, radius);
            }
            heading = onward;
        }
        path.push('z');
    }
    path
}

/// The point where a turn begins, and its curve.
fn corner(at: Square, before: Heading, after: Heading, inset: i64, radius: i64) -> String {
    let inward = right((before.0 + after.0, before.1 + after.1));
    let (x, y) = (
        at.0 * SIDE + inward.0 * inset,
        at.1 * SIDE + inward.1 * inset,
    );
    let (run, turn) = (
        (before.0 * radius, before.1 * radius),
        (after.0 * radius, after.1 * radius),
    );
    let mut curve = format!("{} {}", x - run.0, y - run.1);
    put!(
        curve,
        "q{} {} {} {}",
        run.0,
        run.1,
        run.0 + turn.0,
        run.1 + turn.1
    );
    curve
}

#[cfg(test)]
mod tests {
    use super::outline;

    fn loops(squares: &[(i64, i64)]) -> Vec<usize> {
        let path = outline(squares, 0, 10);
        let loops = path.split_terminator('z');
        loops.map(|one| one.matches('q').count()).collect()
    }

    #[test]
    fn a_ring_has_an_outer_and_an_inner_loop() {
        let block = (0..3).flat_map(|y| (0..3).map(move |x| (x, y)));
        let ring: Vec<_> = block.filter(|&square| square != (1, 1)).collect();
        assert_eq!(loops(&ring), [4, 4]);
    }

    #[test]
    fn squares_join_along_sides_only() {
        assert_eq!(loops(&[(0, 0), (1, 1)]), [4, 4]);
        assert_eq!(loops(&[(0, 0), (0, 1), (1, 1)]), [6]);
    }
}
