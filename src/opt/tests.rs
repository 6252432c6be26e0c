//! Each pass, from a program's text to its text.

use super::{Growth, optimize, remove_dead_code, remove_dead_statements, specialize};
use crate::ir::{Builder, Interval, Program, Width, verify};

/// Sums the items of a fixed list, and works out a product that nothing reads.
fn summing() -> Program {
    let b = Builder::default();
    let (total, items) = (
        b.global("total", Interval::ALL),
        b.data("items", vec![3, 0, 5]),
    );
    let out = b.array("out", Width::U8);
    b.stage("main", || {
        items.each(|item| {
            let _unread = total * item;
            b.block(|skip| {
                skip.unless(item);
                out.push(item);
                total.increase(item);
            });
        });
    });
    b.finish()
}

fn cleaned() -> Program {
    let mut program = summing();
    remove_dead_code(&mut program, &[crate::ir::FunctionId(0)]);
    verify(&program).unwrap();
    program
}

#[test]
fn dead_code_goes() {
    assert!(summing().to_string().contains("Multiply"));
    insta::assert_snapshot!(cleaned(), @r"
    main.0():
      %1 = Length(items#0)
      for %2 in 0..%1:
        %3 = items#0[%2]
        block L1:
          if %3:
          else:
            break L1
          push out#1, %3
          total@0 = Add(total@0, %3)
    ");
}

#[test]
fn a_short_loop_over_constants_is_written_out() {
    let program = cleaned();
    let mut body = specialize(
        &program,
        &program.functions[0].body,
        &program,
        Growth::SLIGHT,
    );
    remove_dead_statements(&program, &mut body, std::iter::empty());
    insta::assert_snapshot!(program.text(&body, 0), @r"
    push out#1, 3
    total@0 = Add(total@0, 3)
    push out#1, 5
    total@0 = Add(total@0, 5)
    ");
}

#[test]
fn the_verifier_finds_a_break_with_no_block() {
    let b = Builder::default();
    b.stage("main", || b.block(|exit| exit).take());
    assert!(verify(&b.finish()).is_err());
}

#[test]
fn what_a_guard_has_shown_is_not_worked_out_again() {
    let b = Builder::default();
    let (seen, cell) = (b.array("seen", Width::U8), b.global("cell", Interval::ALL));
    b.stage("main", || {
        b.block(|closed| {
            closed.unless(seen.get(cell + 1).lt(1));
            closed.when(seen.get(cell + 1) & 1);
            seen.set(cell + 1, seen.get(cell + 1) | 1);
            cell.set(seen.get(cell + 1));
        });
    });
    let program = b.finish();
    let body = &program.functions[0].body;
    let body = optimize(&program, body, &program, Growth::SLIGHT, std::iter::empty());
    insta::assert_snapshot!(program.text(&body, 0), @r"
    block L0:
      %1 = Add(cell@0, 1)
      %2 = seen#0[%1]
      %3 = Less(%2, 1)
      if %3:
      else:
        break L0
      seen#0[%1] = 1
      cell@0 = seen#0[%1]
    ");
}
