//! The solid cells or the sinks, as the engines ask about them.

use std::rc::Rc;

use super::frame::Spot;
use crate::board::Place;

/// A place that costs nothing to ask about when it is nowhere.
#[derive(Default)]
pub struct Patch(Option<Rc<Place>>);

impl Patch {
    pub fn new(place: &Rc<Place>) -> Self {
        Self((!place.is_nowhere()).then(|| place.clone()))
    }

    #[inline]
    pub fn is_nowhere(&self) -> bool {
        self.0.is_none()
    }

    pub fn has_outside(&self) -> bool {
        self.0.as_ref().is_some_and(|place| place.has_outside())
    }

    #[inline]
    pub fn holds(&self, spot: Spot) -> bool {
        self.0.as_ref().is_some_and(|place| {
            usize::try_from(spot.cell).map_or(place.has_outside(), |cell| place.has_cell(cell))
        })
    }
}
