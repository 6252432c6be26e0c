//! Random texts from templates. In one, `<<a|b>>` is either alternative, and `$n` is a random
//! expression of a type: `n`umber, `t`ruth, `p`osition, `l`ist of numbers, `s`tring or p`L`ace.

use crate::search::tests::dice::Dice;

/// How deep expressions nest.
const DEPTH: usize = 2;

/// What any puzzle can write on a board of numbers. A few of them can fail.
const ALWAYS: &[(char, &str)] = &[
    ('n', "<<0|1|2|3>>"),
    ('n', "<<H|W>>"),
    ('n', "$n <<+|-|*>> $n"),
    ('n', "if $t then $n else $n"),
    (
        'n',
        "<<sign($n)|xor($n, $n)|pow($n, <<0|2|2|$n % 3 - 1>>)|manhattan($p, $p)>>",
    ),
    (
        'n',
        "<<count($l)|sum($l)|max($l else 1)|min(index($l, $n), 4)>>",
    ),
    (
        'n',
        "<<count(connected($p, $L))|count($s)|number(join(x % 10 for x in [$n, 1]))>>",
    ),
    (
        'n',
        "<<board[($n % H, $n % W)]|board[($n % H, $n % W)]|6 / $n>>",
    ),
    ('t', "<<true|H == W>>"),
    ('t', "$n <<==|!=|<|<= |>= >> $n"),
    ('t', "<<$t and $t|$t or $t|not $t>>"),
    ('t', "<<$p on $L|$L touches $L|$n in $l>>"),
    ('t', "<<bit($n, <<0|1|70>>)|$l == $l|$s == $s|'1' in $s>>"),
    ('p', "<<top_left|bottom_right|(0, 1)|(1, 0)>>"),
    ('p', "<<$p + east|$p - south|($n % H, $n % W)>>"),
    ('l', "<<[1, 2]|[2, 0, 2]|0..2|1..0>>"),
    ('l', "<<[$n, $n]|$l + $l>>"),
    ('l', "<<sorted|reversed|distinct>>($l)"),
    (
        'l',
        "[x + y for x in $l<<| where x != $n>> for y in 0..x % 2<<| where $t>>]",
    ),
    ('s', r#"<<""|"1"|"ab"|"{H}1">>"#),
    (
        's',
        r#"<<$s + $s|join($l)|join($l, $s)|join(reversed($s))|if $t then $s else $s>>"#,
    ),
    ('L', "<<0|1|2..5|[0, 2]|open|edge>>"),
    (
        'L',
        "<<[$L, $p]|connected($p, $L)|[q for q in cells where board[q] <= $n]>>",
    ),
];

pub struct Writer {
    pub dice: Dice,
    pub text: String,
    forms: Vec<(char, &'static str)>,
}

impl Writer {
    pub fn new(seed: u64) -> Self {
        Self {
            dice: Dice::new(seed),
            text: String::new(),
            forms: ALWAYS.to_vec(),
        }
    }

    /// Begins with a board of numbers, H by W, and gives its input.
    pub fn board(&mut self, most_rows: i64, most_columns: i64) -> String {
        self.line("input { H W\n board numbers H by W }");
        let sizes = [most_rows, most_columns].map(|most| self.dice.between(2, most));
        self.dice.board(&sizes)
    }

    /// Lets the lines from here on use these forms, and makes them likely.
    pub fn allow(&mut self, forms: &[(char, &'static str)]) {
        self.forms.extend(forms.iter().chain(forms));
    }

    /// Takes back what `allow` gave, as for the answer, which cannot read the state.
    pub fn forget(&mut self) {
        self.forms.truncate(ALWAYS.len());
    }

    pub fn line(&mut self, template: &str) {
        let line = self.fill(template, DEPTH);
        self.text.extend([&line, "\n"]);
    }

    /// Writes each with this chance in a hundred.
    pub fn some(&mut self, chance: i64, templates: &[&str]) {
        for template in templates {
            if self.dice.percent(chance) {
                self.line(template);
            }
        }
    }

    pub fn one(&mut self, templates: &[&str]) {
        self.line(self.dice.pick(templates));
    }

    fn fill(&self, template: &str, depth: usize) -> String {
        let mut text = template.to_owned();
        while let Some(open) = text.rfind("<<") {
            let close = open + text[open..].find(">>").unwrap();
            let options: Vec<_> = text[open + 2..close].split('|').collect();
            let chosen = self.dice.pick(&options).to_owned();
            text.replace_range(open..close + 2, &chosen);
        }
        let mut parts = text.split('$');
        let mut filled = parts.next().unwrap().to_owned();
        for part in parts {
            let fits = |(kind, form): &&(char, &str)| {
                part.starts_with(*kind) && (depth > 0 || !form.contains('$'))
            };
            let forms: Vec<_> = self.forms.iter().filter(fits).map(|form| form.1).collect();
            let inner = self.fill(self.dice.pick(&forms), depth.saturating_sub(1));
            filled += &format!("({inner}){}", &part[1..]);
        }
        filled
    }
}
