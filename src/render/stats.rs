//! What an engine did, or would do.

use std::time::Duration;

use super::escape::escape;
use crate::search::Stats;

/// For `--stats`.
pub fn searched(subject: Option<&str>, stats: &Stats, time: Duration) -> String {
    let milliseconds = time.as_secs_f64() * 1e3;
    let visited = format!(
        "visited: {} states\ntime: {milliseconds:.1} ms\n",
        stats.visited
    );
    headed(subject, &(engine(stats) + &visited))
}

/// For `check`.
pub fn planned(subject: Option<&str>, stats: &Stats, states: f64) -> String {
    let states = match states {
        ..1e15 => format!("at most {states:.0}"),
        ..f64::INFINITY => format!("at most {states:.1e}"),
        _ => "possibly over 1e308".into(),
    };
    headed(subject, &format!("states: {states}\n{}", engine(stats)))
}

fn engine(stats: &Stats) -> String {
    let facts = stats
        .facts
        .iter()
        .map(|fact| format!("  {}\n", escape(fact)));
    format!("engine: {}\n{}", stats.engine, facts.collect::<String>())
}

fn headed(subject: Option<&str>, lines: &str) -> String {
    let Some(subject) = subject else {
        return lines.into();
    };
    let lines: String = lines.lines().map(|line| format!("  {line}\n")).collect();
    format!("{}\n{lines}", escape(subject))
}
