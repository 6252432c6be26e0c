//! What an engine did, or would do.

use std::time::Duration;

use super::escape::escape;
use crate::search::{Factor, Stats};
use crate::techniques::Declined;

/// The most of a clause that is quoted, in chars.
const LONGEST_QUOTE: usize = 60;
/// A smaller part of the state is not what makes a search long.
const LEAST_FACTOR: f64 = 100.0;

/// For `--stats`. `source` is the puzzle's text.
pub fn searched(subject: Option<&str>, stats: &Stats, time: Duration, source: &str) -> String {
    let milliseconds = time.as_secs_f64() * 1e3;
    let backend = stats.backend.map(|name| format!("back end: {name}\n"));
    let lines = format!(
        "{}{}visited: {} states\ntime: {milliseconds:.1} ms\n",
        engine(stats, source),
        backend.unwrap_or_default(),
        stats.visited
    );
    headed(subject, &lines)
}

/// For `check`.
pub fn planned(subject: Option<&str>, stats: &Stats, states: f64, source: &str) -> String {
    let states = match states {
        ..1e15 => format!("at most {states:.0}"),
        ..f64::INFINITY => format!("at most {states:.1e}"),
        _ => "possibly over 1e308".into(),
    };
    let lines = format!("states: {states}\n{}", engine(stats, source));
    headed(subject, &lines)
}

/// For a search that a limit has ended: what makes its space large, and what kept techniques off.
pub fn why_long(mut factors: Vec<Factor>, declined: &[Declined], source: &str) -> String {
    factors.retain(|factor| factor.values >= LEAST_FACTOR);
    factors.sort_by(|a, b| b.values.total_cmp(&a.values));
    let multiplies = factors.iter().take(3).map(|Factor { name, values }| {
        let name = escape(name);
        match rounded(*values) {
            Some(values) => format!("  {name} multiplies it by {values}\n"),
            None => format!("  {name} multiplies it beyond counting\n"),
        }
    });
    let multiplies: String = multiplies.collect();
    let heading = (!multiplies.is_empty()).then_some("the space of states is large:\n");
    heading.unwrap_or_default().to_owned() + &multiplies + &ruled_out(declined, source)
}

fn rounded(number: f64) -> Option<String> {
    Some(match number {
        ..1e6 => format!("{number:.0}"),
        ..1e9 => format!("{:.0} million", number / 1e6),
        ..1e12 => format!("{:.0} billion", number / 1e9),
        ..f64::INFINITY => format!("{number:.1e}"),
        _ => return None,
    })
}

fn engine(stats: &Stats, source: &str) -> String {
    let facts = stats.facts.iter().map(|it| format!("  {}\n", escape(it)));
    let (facts, declined): (String, _) = (facts.collect(), ruled_out(&stats.declined, source));
    format!("engine: {}\n{facts}{declined}", stats.engine)
}

fn ruled_out(declined: &[Declined], source: &str) -> String {
    let line = |Declined { why, clause }: &Declined| {
        let text = source.get(clause.start..clause.end).unwrap_or_default();
        let Some(first) = text.lines().next() else {
            return format!("  {}\n", escape(why));
        };
        let quote: String = first.chars().take(LONGEST_QUOTE).collect();
        let cut = if quote.len() < text.len() { " ..." } else { "" };
        let line = source[..clause.start].matches('\n').count() + 1;
        format!("  {} (line {line}: {}{cut})\n", escape(why), escape(&quote))
    };
    match declined {
        [] => String::new(),
        _ => format!(
            "not used:\n{}",
            String::from_iter(declined.iter().map(line))
        ),
    }
}

fn headed(subject: Option<&str>, lines: &str) -> String {
    let Some(subject) = subject else {
        return lines.into();
    };
    let lines: String = lines.lines().map(|line| format!("  {line}\n")).collect();
    format!("{}\n{lines}", escape(subject))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Span;

    #[test]
    fn a_long_search_names_its_largest_factors_and_the_clause_at_fault() {
        let factor = |name: &str, values| Factor {
            name: name.into(),
            values,
        };
        let factors = vec![factor("`side`", 2.0), factor("`keys`", 67_108_864.0)];
        let declined = Declined {
            why: "more `keys` may be worse".into(),
            clause: Span::new(12, 27),
        };
        assert_eq!(
            why_long(factors, &[declined], "\nmove a: if count(keys) < 3\n"),
            "the space of states is large:\n  `keys` multiplies it by 67 million\n\
             not used:\n  more `keys` may be worse (line 2: count(keys) < 3)\n"
        );
    }
}
