//! What comes down a program's pipe, read on a thread of its own.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

/// How long a pipe may stay open once the program is gone.
pub const LINGERING: Duration = Duration::from_secs(2);

pub struct Capture {
    receiver: Receiver<Vec<u8>>,
    bytes: Option<Vec<u8>>,
}

impl Capture {
    pub fn start(read: impl FnOnce() -> Vec<u8> + Send + 'static) -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        // Nobody may be waiting for the bytes any more.
        thread::Builder::new().spawn(move || drop(sender.send(read())))?;
        Ok(Self {
            receiver,
            bytes: None,
        })
    }

    /// 0 if the capture is not complete after `patience`.
    pub fn length_by(&mut self, patience: Duration) -> usize {
        if self.bytes.is_none() {
            self.bytes = self.receiver.recv_timeout(patience).ok();
        }
        self.bytes.as_ref().map_or(0, Vec::len)
    }

    pub fn text(&mut self) -> String {
        self.length_by(LINGERING);
        String::from_utf8_lossy(self.bytes.as_deref().unwrap_or_default()).into_owned()
    }
}

/// The first `most` bytes. A broken pipe ends them.
pub fn head(pipe: impl Read, most: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    let _ = pipe.take(most as u64).read_to_end(&mut bytes);
    bytes
}

/// Reads to the end, and keeps the last `least` bytes or somewhat more.
pub fn tail(mut pipe: impl Read, least: usize) -> Vec<u8> {
    let mut kept = Vec::new();
    loop {
        let next = head(&mut pipe, least);
        if next.len() < least {
            return [kept, next].concat();
        }
        kept = next;
    }
}
