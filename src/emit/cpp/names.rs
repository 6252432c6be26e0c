//! Gives out identifiers. Whatever the user wrote, each is plain ASCII, and no keyword or macro.

use hashbrown::HashSet;

/// C++'s words, the macros in small letters that compilers and headers define, and what the
/// printer itself writes.
const RESERVED: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t \
    char16_t char32_t class compl concept const consteval constexpr constinit const_cast continue co_await \
    co_return co_yield contract_assert decltype default delete do double dynamic_cast else enum explicit export extern false \
    float for friend goto if import inline int long module mutable namespace new noexcept not not_eq nullptr operator or \
    or_eq private protected public register reinterpret_cast requires return short signed sizeof static \
    static_assert static_cast struct switch template this thread_local throw true try typedef typeid \
    typename typeof union unsigned using virtual void volatile wchar_t while xor xor_eq \
    alloca assert environ errno i386 linux major makedev minor mips offsetof sparc stderr stdin stdout strdupa \
    strndupa sun unix va_arg va_copy va_end va_start getc putc getchar putchar feof ferror fileno clearerr \
    main puzzle std uint8_t uint16_t uint32_t size_t";
const MACRO_PREFIXES: [&str; 11] = [
    "htobe", "htole", "be16to", "be32to", "be64to", "le16to", "le32to", "le64to", "sa_", "si_",
    "sigev_",
];
/// Longer names are cut, so that one cannot fill the file.
const LONGEST: usize = 48;

pub struct Names {
    taken: HashSet<String>,
    /// In the order in which they were given out.
    given: Vec<String>,
}

impl Names {
    pub fn new<'w>(also_reserved: impl Iterator<Item = &'w str>) -> Self {
        let reserved = RESERVED.split_whitespace().map(str::to_owned);
        Self {
            taken: reserved.chain(also_reserved.map(str::to_owned)).collect(),
            given: Vec::new(),
        }
    }

    pub fn like(&mut self, wanted: &str) -> String {
        let base = identifier(wanted);
        let joint = if base.ends_with('_') { "" } else { "_" };
        let numbered = (2..).map(|number| format!("{base}{joint}{number}"));
        self.first_free(std::iter::once(base.clone()).chain(numbered))
    }

    pub fn temporary(&mut self) -> String {
        self.first_free((1..).map(|number| format!("t{number}")))
    }

    pub fn counter(&mut self) -> String {
        let letters = ["i", "j", "k"].into_iter().map(str::to_owned);
        self.first_free(letters.chain((4..).map(|number| format!("i{number}"))))
    }

    fn first_free(&mut self, mut candidates: impl Iterator<Item = String>) -> String {
        let name = candidates.find(|it| !self.taken.contains(it));
        let name = name.expect("there is no end to them");
        self.taken.insert(name.clone());
        self.given.push(name.clone());
        name
    }

    /// For `close_scope`, which frees the names given out in between.
    pub fn open_scope(&self) -> usize {
        self.given.len()
    }

    pub fn close_scope(&mut self, scope: usize) {
        self.given
            .drain(scope..)
            .for_each(|name| _ = self.taken.remove(&name));
    }
}

/// A char beyond ASCII is spelled by its number, as `uac00`.
fn identifier(wanted: &str) -> String {
    let spell = |c: char| match c {
        _ if c.is_ascii_alphanumeric() => c.to_string(),
        _ if c.is_ascii() => "_".into(),
        _ => format!("u{:x}", u32::from(c)),
    };
    let mut spelled: String = wanted.chars().map(spell).collect();
    spelled.truncate(LONGEST);
    // Names with a leading or a double underscore are the compiler's.
    let words: Vec<_> = spelled.split('_').filter(|it| !it.is_empty()).collect();
    let name = words.join("_");
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return format!("n{name}");
    }
    let capitals = name.chars().take_while(char::is_ascii_uppercase).count();
    let may_be_macro = capitals >= 3
        || capitals >= 1 && name[capitals..].starts_with('_') && !is_ours(&name[capitals..])
        || MACRO_PREFIXES.iter().any(|it| name.starts_with(it));
    if may_be_macro { name + "_" } else { name }
}

/// The lowering adds such endings to the user's names. No macro has them.
fn is_ours(ending: &str) -> bool {
    matches!(
        ending,
        "_count" | "_start" | "_low" | "_high" | "_stride" | "_cells"
    )
}
