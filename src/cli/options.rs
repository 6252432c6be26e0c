//! The flags of every command that searches.

use std::time::Duration;

use clap::{ArgMatches, Args, ValueEnum};

use super::watchdog::Limits;
use crate::budget::Budget;
use crate::search::Engine;

#[derive(Args, Clone, Default)]
#[command(next_help_heading = "Search")]
pub struct SearchOptions {
    /// Give up on a case after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,

    /// Give up on the whole command after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    total_time_limit: Option<Duration>,

    /// Give up on a case beyond this much memory, such as 256M [default: half of the machine's]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    pub memory_limit: Option<usize>,

    /// The engine to search with
    #[arg(long, value_enum, default_value_t)]
    engine: EngineName,

    /// Say on standard error which engine ran, why, and how much it did
    #[arg(long)]
    pub stats: bool,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum EngineName {
    #[default]
    Auto,
    Interpreter,
    Reference,
}

impl SearchOptions {
    pub fn engine(&self) -> Engine {
        match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Interpreter => Engine::Interpreter,
            EngineName::Reference => Engine::Reference,
        }
    }

    /// Starts the clock.
    pub fn budget(&self) -> Budget {
        Budget::new(self.time_limit, self.memory_limit).observed_by(super::progress::observer())
    }
}

/// The limits of whichever command was given, so that none has to pass them on.
pub fn process_limits(arguments: &ArgMatches) -> Limits {
    fn value<T: Copy + Send + Sync + 'static>(arguments: &ArgMatches, name: &str) -> Option<T> {
        let (_, arguments) = arguments.subcommand()?;
        arguments.try_get_one(name).ok()?.copied()
    }
    Limits {
        total_time: value(arguments, "total_time_limit"),
        memory: value(arguments, "memory_limit"),
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.strip_suffix('s').unwrap_or(text).parse().ok();
    number
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .filter(|duration| !duration.is_zero())
        .ok_or("write a number of seconds above 0, such as 2 or 0.5")
}

/// The unit is required: a bare 256 would be bytes to some and megabytes to others.
fn size(text: &str) -> Result<usize, &'static str> {
    const ADVICE: &str = "write a size with its unit K, M or G, such as 256M";
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).ok_or(ADVICE)?);
    let shift = match unit.to_ascii_uppercase().as_str() {
        "K" | "KB" | "KIB" => 10,
        "M" | "MB" | "MIB" => 20,
        "G" | "GB" | "GIB" => 30,
        _ => return Err(ADVICE),
    };
    let number: f64 = number.trim().parse().map_err(|_| ADVICE)?;
    let bytes = (number * f64::from(1 << shift)) as usize;
    if bytes == 0 { Err(ADVICE) } else { Ok(bytes) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_need_a_unit() {
        assert_eq!(size("256M"), Ok(256 << 20));
        assert_eq!(size("1.5 gb"), Ok(3 << 29));
        assert_eq!(size("64KiB"), Ok(64 << 10));
        for bad in ["256", "M", "0M", "-1G", "5X", "nanM", ""] {
            assert!(size(bad).is_err(), "{bad}");
        }
    }

    #[test]
    fn seconds_are_positive_and_finite() {
        assert_eq!(seconds("0.5"), Ok(Duration::from_millis(500)));
        assert_eq!(seconds("2s"), Ok(Duration::from_secs(2)));
        for bad in ["0", "-1", "inf", "nan", "1e99", "2ms", ""] {
            assert!(seconds(bad).is_err(), "{bad}");
        }
    }
}
