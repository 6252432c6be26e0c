//! How a command ends.

/// The exit status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    #[default]
    Finished = 0,
    /// A comparison failed.
    Mismatch = 1,
    /// The command line, the puzzle or the input is at fault.
    Fault = 2,
    /// Time or memory ran out.
    Exhausted = 3,
}

/// An `Err` ends the command with that status. Its cause has already been reported.
pub type Done<T = ()> = Result<T, Status>;

impl Status {
    /// Keeps the graver of two: a fault, then a mismatch, then a limit.
    pub fn worsen(&mut self, other: Self) {
        let gravity = |status| match status {
            Self::Finished => 0,
            Self::Exhausted => 1,
            Self::Mismatch => 2,
            Self::Fault => 3,
        };
        *self = std::cmp::max_by_key(*self, other, |&status| gravity(status));
    }

    /// Notes that a limit was reached, so that work can go on. Any other failure is passed on.
    pub fn despite_limit<T>(&mut self, done: Done<T>) -> Done<Option<T>> {
        match done {
            Err(Self::Exhausted) => self.worsen(Self::Exhausted),
            _ => return done.map(Some),
        }
        Ok(None)
    }

    pub fn into_done(self) -> Done {
        match self {
            Self::Finished => Ok(()),
            failed => Err(failed),
        }
    }
}
