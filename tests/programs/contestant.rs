//! Solutions for `puzzle stress` to judge: `contestant PROBLEM FLAW`, where the flaw may be `none`.

use std::collections::{HashSet, VecDeque};
use std::process::Command;
use std::time::Duration;
use std::{env, fs, io, process, thread};

type Cell = (i64, i64);
/// A cell, and whatever else the problem tracks.
type State = (Cell, i64);

const STEPS: [Cell; 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];
const DIAGONALS: [Cell; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
const JUMPS: [Cell; 8] = [
    (-2, -1),
    (-2, 1),
    (-1, -2),
    (-1, 2),
    (1, -2),
    (1, 2),
    (2, -1),
    (2, 1),
];

fn main() {
    let arguments: Vec<String> = env::args().collect();
    let (problem, flaw) = (arguments[1].as_str(), arguments[2].as_str());
    if problem == "unruly" {
        return misbehave(flaw, &arguments);
    }
    let text = io::read_to_string(io::stdin()).unwrap();
    let words: Vec<&str> = text.split_whitespace().collect();
    let answer = match problem {
        "1600" => monkey(&words, flaw).unwrap_or(-1).to_string(),
        "2206" => break_a_wall(&words, flaw)
            .map_or(-1, |moves| moves + 1)
            .to_string(),
        "16959" => tour(&words, flaw).unwrap_or(-1).to_string(),
        "4179" => fire(&words, flaw).map_or("IMPOSSIBLE".into(), |moves| (moves + 1).to_string()),
        "5427" => fires(&words, flaw),
        _ => panic!("no problem {problem}"),
    };
    println!("{answer}");
}

/// The fewest moves to a goal. With the flaw `cells` a cell is visited only once, and with
/// `late-goal` the start is never tested.
fn search(
    starts: &[State],
    flaw: &str,
    moves: impl Fn(State, i64) -> Vec<State>,
    is_goal: impl Fn(State) -> bool,
) -> Option<i64> {
    let mark = |state: State| if flaw == "cells" { (state.0, 0) } else { state };
    let mut seen: HashSet<_> = starts.iter().copied().map(mark).collect();
    let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0)).collect();
    while let Some((state, time)) = queue.pop_front() {
        if is_goal(state) && (time > 0 || flaw != "late-goal") {
            return Some(time);
        }
        let unseen = moves(state, time)
            .into_iter()
            .filter(|&next| seen.insert(mark(next)));
        queue.extend(unseen.map(|next| (next, time + 1)));
    }
    None
}

struct Grid<T>(Vec<Vec<T>>);

impl<T: Copy + PartialEq> Grid<T> {
    fn get(&self, (row, col): Cell) -> Option<T> {
        self.0.get(row as usize)?.get(col as usize).copied()
    }

    fn corner(&self) -> Cell {
        (self.0.len() as i64 - 1, self.0[0].len() as i64 - 1)
    }

    fn find(&self, value: T) -> Vec<State> {
        let (bottom, right) = self.corner();
        let cells = (0..=bottom).flat_map(|row| (0..=right).map(move |col| (row, col)));
        cells
            .filter(|&cell| self.get(cell) == Some(value))
            .map(|cell| (cell, 0))
            .collect()
    }
}

fn numbers(words: &[&str], width: &str) -> Grid<i64> {
    let parse = |row: &[&str]| row.iter().map(|word| word.parse().unwrap()).collect();
    Grid(words.chunks(width.parse().unwrap()).map(parse).collect())
}

fn chars(rows: &[&str]) -> Grid<char> {
    Grid(rows.iter().map(|row| row.chars().collect()).collect())
}

fn around(cell: Cell, steps: &[Cell]) -> impl Iterator<Item = Cell> {
    steps
        .iter()
        .map(move |step| (cell.0 + step.0, cell.1 + step.1))
}

fn monkey(words: &[&str], flaw: &str) -> Option<i64> {
    let grid = numbers(&words[3..], words[if flaw == "swapped" { 2 } else { 1 }]);
    assert!(flaw != "small-array" || grid.0.len() < 200, "too many rows");
    let jumps = &JUMPS[usize::from(flaw == "seven-jumps")..];
    let moves = |(cell, left): State, _| {
        let walks = around(cell, &STEPS).map(|to| (to, left));
        let all = walks.chain(around(cell, jumps).map(|to| (to, left - 1)));
        all.filter(|&(to, left)| left >= 0 && grid.get(to) == Some(0))
            .collect()
    };
    search(
        &[((0, 0), words[0].parse().unwrap())],
        flaw,
        moves,
        |(cell, _)| cell == grid.corner(),
    )
}

fn break_a_wall(words: &[&str], flaw: &str) -> Option<i64> {
    let grid = chars(&words[2..]);
    let moves = |(cell, left): State, _| {
        let all = around(cell, &STEPS)
            .filter_map(|to| Some((to, left - i64::from(grid.get(to)? == '1'))));
        all.filter(|&(_, left)| left >= 0).collect()
    };
    search(&[((0, 0), 1)], flaw, moves, |(cell, _)| {
        cell == grid.corner()
    })
}

/// The state's number is three times the number reached, plus the piece.
fn tour(words: &[&str], flaw: &str) -> Option<i64> {
    let grid = numbers(&words[1..], words[0]);
    let moves = |(cell, layer): State, _| {
        let (reached, piece) = (layer / 3, layer % 3);
        let (steps, reach) = [(&JUMPS[..], 1), (&DIAGONALS, 9), (&STEPS, 9)][piece as usize];
        let rays = steps
            .iter()
            .flat_map(|step| (1..=reach).map(move |k| (cell.0 + k * step.0, cell.1 + k * step.1)));
        let landings =
            rays.filter_map(|to| Some((to, layer + 3 * i64::from(grid.get(to)? == reached + 1))));
        let may_change = flaw != "no-change" || grid.get(cell) == Some(reached);
        landings
            .chain(
                (0..3)
                    .filter(|_| may_change)
                    .map(|piece| (cell, 3 * reached + piece)),
            )
            .collect()
    };
    let starts = [3, 4, 5].map(|layer| (grid.find(1)[0].0, layer));
    search(&starts, flaw, moves, |(_, layer)| {
        layer / 3 == words.len() as i64 - 1
    })
}

fn fire(words: &[&str], flaw: &str) -> Option<i64> {
    escape(&chars(&words[2..]), ['J', 'F'], flaw)
}

/// With the flaw `stale`, a case with no way out repeats the answer before it.
fn fires(mut words: &[&str], flaw: &str) -> String {
    let (mut answers, mut last) = (Vec::new(), None);
    words = &words[1..];
    while !words.is_empty() {
        let (rows, rest) = words[2..].split_at(words[1].parse().unwrap());
        last = escape(&chars(rows), ['@', '*'], flaw).or(last.filter(|_| flaw == "stale"));
        answers.push(last.map_or("IMPOSSIBLE".into(), |moves| (moves + 1).to_string()));
        words = rest;
    }
    answers.join("\n")
}

fn escape(grid: &Grid<char>, [runner, fire]: [char; 2], flaw: &str) -> Option<i64> {
    let open =
        |cell| around(cell, &STEPS).filter(|&to| grid.get(to).is_some_and(|held| held != '#'));
    let mut burns: Vec<_> = grid.0.iter().map(|row| vec![i64::MAX; row.len()]).collect();
    let mut queue: VecDeque<_> = grid.find(fire).into();
    while let Some((cell, time)) = queue.pop_front() {
        let burning = &mut burns[cell.0 as usize][cell.1 as usize];
        if time < *burning {
            *burning = time;
            queue.extend(open(cell).map(|to| (to, time + 1)));
        }
    }
    let moves = |(cell, _): State, time| {
        let arrival = if flaw == "tie" { time } else { time + 1 };
        open(cell)
            .filter(|to| arrival < burns[to.0 as usize][to.1 as usize])
            .map(|to| (to, 0))
            .collect()
    };
    let (bottom, right) = grid.corner();
    search(&grid.find(runner), flaw, moves, |((row, col), _)| {
        row == 0 || col == 0 || row == bottom || col == right
    })
}

fn misbehave(flaw: &str, arguments: &[String]) {
    match flaw {
        "floods" => loop {
            println!("and again");
        },
        "beeps" => println!("\x07\x1b[2J"),
        "exits" => process::exit(7),
        "forks" => fork(&arguments[0], &arguments[3]),
        _ => thread::sleep(Duration::from_secs(60)),
    }
}

/// Starts two sleepers, one outside the process group, writes down all three ids, and sleeps too.
fn fork(program: &str, record: &str) {
    let mut sleeper = Command::new(program);
    let inside = sleeper.args(["unruly", "sleeps"]).spawn().unwrap();
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut sleeper, 0);
    let mut children = [inside, sleeper.spawn().unwrap()];
    fs::write(
        record,
        format!(
            "{} {} {}\n",
            process::id(),
            children[0].id(),
            children[1].id()
        ),
    )
    .unwrap();
    for child in &mut children {
        child.wait().unwrap();
    }
}
