//! Puzzles with every form of input and of limit.

pub const WALK: &str = "move walk: step orthogonal\nstart at cells\ngoal at cells";
pub const COUNT: &str = "counter c = 1\nmove down: spend c\ngoal c == 0";

/// An `input` block, rules, and a `limits` block, with `;` for a line's end.
pub const FORMS: &[(&str, &str, &str)] = &[
    (
        "K; N M; board digits N by M",
        WALK,
        "K in 0..N*M; N in 1..99; M in 1..99; N*M <= 12; N != M",
    ),
    (
        "A B C",
        COUNT,
        "A >= -5 and A < 5; B in [-7, 3, 1000]; C in 1..99; C % 7 == 3; A + C > 20",
    ),
    (
        "A B",
        COUNT,
        "all(x in 1..99999 for x in [A, B]); A + B == 7777",
    ),
    ("A", COUNT, "A in -9223372036854775807..9223372036854775807"),
    (
        "N; board numbers 2*N + 1 by N",
        WALK,
        "N in 1..9; board holds -1000000000..1000000000; board[top_left] == 77",
    ),
    (
        "N; board numbers N by N",
        WALK,
        "N in 1..9; board holds 1..1000000000 0..1 times",
    ),
    (
        "N K; board numbers N by N",
        WALK,
        "N in 2..9; K in 1..N*N; board holds 0; board holds 1..K once",
    ),
    (
        "L R C; board chars L by R by C",
        WALK,
        "L in 1..5; R in 1..5; C in 1..5; board holds ['.', '벽']; board holds 'S' 2..3 times",
    ),
    (
        "board chars; K",
        WALK,
        "board.height in 2..9; board.width == board.height + 1; board holds 'a'..'c'; K in 0..count(p for p in cells where p on 'a')",
    ),
    (
        "board chars",
        WALK,
        "board holds ['.', '#']; board holds ['S', 'G'] once; top_left on 'S'; 'G' on right_edge",
    ),
    (
        "board lines",
        WALK,
        "board holds [' ', '#']; board holds '@' once; edge on '#'",
    ),
    (
        "board chars",
        WALK,
        "board holds ['.', '$', 'o']; count(p for p in cells where p on '$') == count(p for p in cells where p on 'o'); not ('$' touches edge)",
    ),
    (
        "N M; board digits N by M; r c",
        WALK,
        "N in 1..9; M in 1..9; board holds [0, 1]; r in 0..N - 1; c in 0..M - 1; (r, c) on 1; count(p for p in cells where p on 1) <= 2",
    ),
    (
        "N M; edges = records M { a b w }",
        COUNT,
        "N in 2..9; M in 0..9; all(e.b in 1..N and e.a in 1..e.b - 1 and e.w in -9..9 and e.w != 0 for e in edges)",
    ),
    (
        "N; spots = records N { x }",
        COUNT,
        "N in 1..6; all(s.x in 1..20 for s in spots); all(spots[i].x < spots[i + 1].x for i in 0..N - 2)",
    ),
    (
        "T; cases T { N; board digits N by N }",
        WALK,
        "T in 0..9; N in 1..T + case",
    ),
    ("cases until [0, 0] { A B }", COUNT, "A in 0..1; B in 0..1"),
    (
        "cases until end { board digits }",
        WALK,
        "board.height <= 3; board.width <= 3",
    ),
    (
        "N; board digits N by N; Q; cases Q { r c }",
        WALK,
        "N in 1..5; Q in 1..5; board holds [0, 1]; r in 0..N - 1; c in 0..N - 1; (r, c) on 0",
    ),
    ("N; P = numbers N", COUNT, "N in 1..9; sorted(P) == 1..N"),
    (
        "N; A = numbers N; B = numbers N",
        COUNT,
        "N in 50..60; all(A[i] in 0..i and B[i] in A[i]..A[i] + 1 for i in 0..N - 1)",
    ),
    (
        "K; ws = words 3; last = word",
        COUNT,
        "K in 1..3; all(x - 'A' in 0..K for w in ws + [last] for x in w)",
    ),
    (
        "board digits 9 by 9; g = numbers 9 by 9",
        WALK,
        "all(g[p] in 0..board[p] for p in cells)",
    ),
    (
        "P = numbers until end",
        COUNT,
        "count(P) in 2..9; sorted(P) == 1..count(P)",
    ),
    (
        "N; P = numbers N",
        COUNT,
        "N in 3..40; all(x in 1..50 for x in P); all(P[i] > P[i + 1] for i in 0..N - 2)",
    ),
    (
        "A = numbers until line end; B = digits until line end",
        COUNT,
        "count(B) == count(A); all(x in -9..9 for x in A); sum(A) == 7",
    ),
    (
        "w = word d = char; k; text = line",
        COUNT,
        "count(w) in k..9; k in 1..5; all(x in \"abc\" for x in w); d in w; all(x in \"x y\" for x in text)",
    ),
    (
        r#"ignoring "[],\""; dead = words until line end; target = word"#,
        COUNT,
        "count(dead) in 0..5; all(count(w) == 4 and all(c in '0'..'9' for c in w) for w in dead); count(target) == 4; all(c in '0'..'9' for c in target); target not in dead",
    ),
    (
        r#""depth:" D; "target:" X "," Y"#,
        COUNT,
        "D in 1..999; X in -9..9; Y in -9..9",
    ),
    (
        r#"S; bytes = records until end { x "," y }"#,
        COUNT,
        "S in 1..6; count(bytes) in 1..S * S; all(v in 0..S for b in bytes for v in [b.x, b.y]); count(distinct(bytes)) == count(bytes)",
    ),
    (
        "N; parts = records N { kind = word x }",
        COUNT,
        r#"N in 1..5; all(p.kind in ["lamp", "dust"] and p.x in 0..N for p in parts)"#,
    ),
    (
        "M; paths = records M { T; corners = records T { r c } }",
        COUNT,
        "M in 1..4; all(p.T in 1..4 and all(k.r in 0..p.T and k.c in k.r..9 for k in p.corners) for p in paths)",
    ),
    (
        "H W; board digits H by W; wanted = numbers H by W",
        WALK,
        "H in 1..4; W in 1..4; all(wanted[p] in 0..99 and wanted[p] >= board[p] for p in cells)",
    ),
    (
        "small = chars; big = digits",
        COUNT,
        "all(small[(r, c)] in ['.', '#'] for r in 0..small.height - 1 for c in 0..small.width - 1); big.width == small.width",
    ),
    (
        "board brackets numbers; k",
        WALK,
        "board holds [0, 1]; k in 1..board.height",
    ),
    (
        "board brackets chars",
        WALK,
        r#"board holds ['.', '"', '\\']"#,
    ),
    (
        "N; edges = records N - 1 { a b w }",
        COUNT,
        "N in 1..50; is_tree(edges, 1..N); all(e.w in 1..9 and e.a < e.b for e in edges)",
    ),
    (
        "N M; edges = records M { w a b }",
        COUNT,
        "N in 2..9; M in 0..N * (N - 1) / 2; is_connected([[e.a, e.b] for e in edges], 0..N - 1); all(e.w in 1..9 and e.a != e.b for e in edges); count(distinct([min(e.a, e.b), max(e.a, e.b)] for e in edges)) == M",
    ),
    (
        "board chars 5 by 5",
        WALK,
        r###"board holds '.'; board holds 'A' shaped "##\n#." once; board holds 'B'..'F' shaped [(1, 2), (2, 1)] 2..5 times; 'A' touches top_left"###,
    ),
    (
        "board digits 4 by 4",
        "tile wall = 1, solid\nmove walk: step orthogonal\nmove jump: knight\nstart at top_left\ngoal at bottom_right",
        "board holds [0, 1]; cost in 4..9 and ways == 1; needs(jump)",
    ),
];
