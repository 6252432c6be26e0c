//! Dominance: a state is dropped if its place has been reached, at no greater penalty, with no less
//! of each resource.

mod amounts;
mod bisection;
mod cheaper;
mod fronts;
mod numbers;
mod spending;

pub use amounts::Amounts;
pub use bisection::Limit;
pub use cheaper::Cheaper;
pub use fronts::Fronts;
pub use numbers::Numbers;
pub use spending::Spending;
