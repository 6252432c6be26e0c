//! A cell's coordinates, or the difference between two cells.

/// Ordered as a board is read. On a flat board `floor` is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    pub floor: i64,
    pub row: i64,
    pub col: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    Floor,
    Row,
    Col,
}

impl Axis {
    pub const ALL: [Axis; 3] = [Axis::Floor, Axis::Row, Axis::Col];
}

impl Position {
    pub const ZERO: Self = Self::flat(0, 0);
    pub const NORTH: Self = Self::flat(-1, 0);
    pub const EAST: Self = Self::flat(0, 1);
    pub const SOUTH: Self = Self::flat(1, 0);
    pub const WEST: Self = Self::flat(0, -1);
    pub const UP: Self = Self::new(1, 0, 0);
    pub const DOWN: Self = Self::new(-1, 0, 0);

    pub const fn new(floor: i64, row: i64, col: i64) -> Self {
        Self { floor, row, col }
    }

    pub const fn flat(row: i64, col: i64) -> Self {
        Self::new(0, row, col)
    }

    pub fn along(self, axis: Axis) -> i64 {
        match axis {
            Axis::Floor => self.floor,
            Axis::Row => self.row,
            Axis::Col => self.col,
        }
    }

    /// Combines two positions axis by axis; `None` if any axis does.
    pub fn zip(self, other: Self, combine: impl Fn(i64, i64) -> Option<i64>) -> Option<Self> {
        Some(Self::new(
            combine(self.floor, other.floor)?,
            combine(self.row, other.row)?,
            combine(self.col, other.col)?,
        ))
    }

    /// The row and the column, after the floor on a board with floors.
    pub fn coordinates(self, has_floors: bool) -> Vec<i64> {
        [self.floor, self.row, self.col][usize::from(!has_floors)..].to_vec()
    }

    /// `(row, col)`, or `(floor, row, col)` on a board with floors.
    pub fn show(self, has_floors: bool) -> String {
        let Self { floor, row, col } = self;
        if has_floors {
            format!("({floor}, {row}, {col})")
        } else {
            format!("({row}, {col})")
        }
    }
}

/// Saturates: a step that long is off every board either way.
impl std::ops::Add for Position {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(
            self.floor.saturating_add(other.floor),
            self.row.saturating_add(other.row),
            self.col.saturating_add(other.col),
        )
    }
}

impl std::ops::Sub for Position {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(
            self.floor.saturating_sub(other.floor),
            self.row.saturating_sub(other.row),
            self.col.saturating_sub(other.col),
        )
    }
}
