use crate::ide::format;
use crate::syntax::tokens;
use crate::testing::puzzles_under;

const UNTIDY: &str = "\n\n  // top  \ninput{\n\nN   M\n\t\tcases 2{r=records N{a \",\"b}}\n\n}\n\n\n\
    tile 벽='#',solid// why\ntile water = [ 'a' .. 'f' , - 1 ]\n\
    move go:step(0,-1),\n// costly\ncost f ( N ) [0]-1\nmove rest:stay\nmove flip for k in[1]:\nset a[k]max=-k\n\
    let x = [\n1,\n(2+\n3)\n]\nanswer\"{ N+1 }\"else 0\nlevel\"a\"{\ninput \"\"\"\n\t x  \n\t\"\"\"\nexpect -1}";

const TIDY: &str = "// top
input {
  N M
  cases 2 { r = records N { a \",\" b } }
}

tile 벽    = '#', solid  // why
tile water = ['a'..'f', -1]
move go: step (0, -1),
         // costly
         cost f(N)[0] - 1
move rest: stay
move flip for k in [1]:
  set a[k] max= -k
let x = [
  1,
  (2 +
   3)
]
answer \"{ N+1 }\" else 0
level \"a\" {
  input \"\"\"\n\t x  \n\t\"\"\"
  expect -1 }
";

#[test]
fn untidy_text_gets_the_one_style_and_keeps_its_line_ends() {
    assert_eq!(format(UNTIDY).unwrap(), TIDY);
    let with_cr = |text: &str| text.replace('\n', "\r\n");
    assert_eq!(format(&with_cr(UNTIDY)).unwrap(), with_cr(TIDY));
    assert_eq!(format("").unwrap(), "");
    assert!(format("goal (").is_err());
}

#[test]
fn spacing_makes_no_difference_and_no_token_changes() {
    let words = |text: &str| -> Vec<_> {
        let tokens = tokens(text).into_iter();
        tokens
            .map(|it| (it.kind, text[it.span.start..it.span.end].to_owned()))
            .collect()
    };
    let mut random = fastrand::Rng::with_seed(0);
    for (path, text) in puzzles_under("puzzles") {
        let (mut spread, mut done) = (String::new(), 0);
        for token in tokens(&text).into_iter().filter(|it| !it.is_quoted) {
            spread.extend([
                &text[done..token.span.start],
                random.choice(["", " ", "\t  "]).unwrap(),
            ]);
            done = token.span.start;
        }
        let formatted = format(&(spread + &text[done..])).unwrap();
        assert_eq!(words(&formatted), words(&text), "{path:?}");
        assert_eq!(format(&text).unwrap(), formatted, "{path:?}");
        assert_eq!(format(&formatted).unwrap(), formatted, "{path:?}");
    }
}
