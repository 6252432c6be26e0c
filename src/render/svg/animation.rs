//! The clock of one card's animation, and its CSS.
//!
//! Markup without the CSS is the still picture. The loop holds that picture, plays its ticks, and
//! holds the end.

use super::markup::{Short, put};

/// A longer route plays several moves to the tick.
pub const MAX_TICKS: usize = 240;
const OPENING_SECONDS: f64 = 1.8;
const FADE_SECONDS: f64 = 0.3;
const CLOSING_SECONDS: f64 = 2.0;
const PLAY_SECONDS: f64 = 16.0;
const SLOWEST_TICK_SECONDS: f64 = 0.55;

pub struct Animation {
    pub css: String,
    card: usize,
    tracks: usize,
    tick_seconds: f64,
    seconds: f64,
}

impl Animation {
    /// A tick may last `pace` times as long as usual, where much happens in it.
    pub fn new(card: usize, ticks: usize, pace: f64) -> Self {
        let tick_seconds = (PLAY_SECONDS / ticks as f64).min(SLOWEST_TICK_SECONDS) * pace;
        Self {
            css: String::new(),
            card,
            tracks: 0,
            tick_seconds,
            seconds: OPENING_SECONDS + ticks as f64 * tick_seconds + CLOSING_SECONDS,
        }
    }

    /// A name that no other card uses.
    pub fn name(&mut self) -> String {
        self.tracks += 1;
        format!("c{}-{}", self.card, self.tracks)
    }

    /// The class of what glides through `stops`, each a time in ticks and a style.
    pub fn glide(&mut self, stops: &[(f64, String)]) -> String {
        self.through(stops, "linear")
    }

    /// The class of what jumps to each of `stops` in turn.
    pub fn switch(&mut self, stops: &[(f64, String)]) -> String {
        self.through(stops, "step-end")
    }

    /// The class of what is in the still picture, is cleared, and comes back during `tick`.
    /// Strokes with a `pathLength` of 1 are drawn from end to end.
    pub fn reveal(&mut self, tick: usize) -> String {
        let [held, cleared] =
            [2.0, 1.0].map(|fades| self.percent(OPENING_SECONDS - fades * FADE_SECONDS));
        let [begun, seen, ended] = [0.0, 0.2, 1.0].map(|part| self.at(tick as f64 + part));
        let frames = format!(
            "0%,{held}%,{ended}%,to{{opacity:1;stroke-dasharray:1 2;stroke-dashoffset:0}}\
             {cleared}%,{begun}%{{opacity:0;stroke-dashoffset:1}}{seen}%{{opacity:1}}"
        );
        self.track(&frames, "linear")
    }

    /// Shows `markup` from one time in ticks to another. With no `from`, it is in the still picture.
    pub fn between(&mut self, from: Option<f64>, until: Option<f64>, markup: &str) -> String {
        let stop = |time, opacity: u8| (time, format!("opacity:{opacity}"));
        let first = u8::from(from.is_none());
        let mut stops = vec![stop(0.0, first)];
        stops.extend(from.map(|time| stop(time, 1)));
        stops.extend(until.map(|time| stop(time, 0)));
        let class = self.switch(&stops);
        format!("<g class=\"{class}\" opacity=\"{first}\">{markup}</g>\n")
    }

    fn through(&mut self, stops: &[(f64, String)], easing: &str) -> String {
        let mut frames = String::new();
        for (index, (tick, style)) in stops.iter().enumerate() {
            let first = if index == 0 { "0%," } else { "" };
            let last = if index + 1 == stops.len() { ",to" } else { "" };
            put!(frames, "{first}{}%{last}{{{style}}}", self.at(*tick));
        }
        self.track(&frames, easing)
    }

    fn track(&mut self, frames: &str, easing: &str) -> String {
        let (name, seconds) = (self.name(), Short(self.seconds));
        put!(
            self.css,
            ".{name}{{animation:{name} {seconds}s {easing} infinite}}@keyframes {name}{{{frames}}}\n"
        );
        name
    }

    fn at(&self, tick: f64) -> Short {
        self.percent(OPENING_SECONDS + tick * self.tick_seconds)
    }

    fn percent(&self, seconds: f64) -> Short {
        Short(100.0 * seconds / self.seconds)
    }
}

pub fn shifted(x: f64, y: f64) -> String {
    format!("transform:translate({}px,{}px)", Short(x), Short(y))
}
