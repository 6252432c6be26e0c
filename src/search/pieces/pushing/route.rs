//! From the placings that a search has found, each in any of its images, to the true moves.

use super::walk::Walk;
use super::warehouse::{Cell, FORWARD, Place, Shift, Warehouse};
use crate::budget::Exhausted;
use crate::search::pieces::Price;
use crate::search::pieces::bits::Bits;

/// The best way to one state after some pushes.
#[derive(Clone, Copy)]
struct Way<const N: usize> {
    boxes: Bits<N>,
    pusher: Cell,
    price: Price,
    /// The way before it, and the push between.
    last: Option<(usize, Shift)>,
}

/// The cheapest pushes from the start that go through images of the placings, and their price.
pub fn pushes<const N: usize>(
    warehouse: &Warehouse,
    start: &[Place],
    placings: &[Bits<N>],
) -> (Price, Vec<Shift>) {
    let (direction, mut walk) = (&warehouse.directions[FORWARD], Walk::new(warehouse));
    let mut ways = vec![Way {
        boxes: Bits::<N>::of(start.iter().copied()),
        pusher: warehouse.pusher,
        price: 0,
        last: None,
    }];
    let mut newest = 0..1;
    for placing in &placings[1..] {
        let images: Vec<_> = warehouse
            .symmetries
            .iter()
            .map(|it| it.image(*placing))
            .collect();
        for index in newest.clone() {
            let way = ways[index];
            walk.measure(way.boxes.members(), way.pusher);
            for &shift in way
                .boxes
                .members()
                .flat_map(|it| &direction.shifts[direction.shifts_from(it)])
            {
                let boxes = way.boxes.toggled(shift.from).toggled(shift.to);
                let Some(steps) = walk
                    .steps_to(shift.stand)
                    .filter(|_| !walk.has_box(shift.room) && images.contains(&boxes))
                else {
                    continue;
                };
                let price = way.price + steps * warehouse.step_price + shift.price;
                let new = Way {
                    boxes,
                    pusher: shift.end,
                    price,
                    last: Some((index, shift)),
                };
                match ways[newest.end..]
                    .iter_mut()
                    .find(|it| (it.boxes, it.pusher) == (boxes, shift.end))
                {
                    Some(known) if price < known.price => *known = new,
                    Some(_) => {}
                    None => ways.push(new),
                }
            }
        }
        newest = newest.end..ways.len();
    }
    let best = ways[newest]
        .iter()
        .min_by_key(|way| way.price)
        .expect("the search has found a way");
    let mut shifts: Vec<_> = std::iter::successors(best.last, |&(before, _)| ways[before].last)
        .map(|it| it.1)
        .collect();
    shifts.reverse();
    (best.price, shifts)
}

/// Visits the pusher and the boxes at the start and after each step.
pub fn each_state(
    warehouse: &Warehouse,
    start: &[Place],
    pushes: &[Shift],
    mut visit: impl FnMut(Cell, &[Place]) -> Result<(), Exhausted>,
) -> Result<(), Exhausted> {
    let (mut walk, mut places, mut pusher) =
        (Walk::new(warehouse), start.to_vec(), warehouse.pusher);
    visit(pusher, &places)?;
    for push in pushes {
        walk.measure(places.iter().copied(), pusher);
        (walk.path_to(push.stand).into_iter()).try_for_each(|cell| visit(cell, &places))?;
        (places.iter_mut().filter(|place| **place == push.from)).for_each(|place| *place = push.to);
        pusher = push.end;
        visit(pusher, &places)?;
    }
    Ok(())
}
