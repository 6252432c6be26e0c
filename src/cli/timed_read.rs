//! Reads a stream that may stall, without stalling the caller.

use std::io::{self, ErrorKind, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

const CHUNK: usize = 1 << 16;
const PATIENCE: Duration = Duration::from_millis(10);

/// A read that finds nothing in time fails as `Interrupted`, so the caller can look at the clock.
pub struct TimedRead {
    chunks: Receiver<io::Result<Vec<u8>>>,
    chunk: io::Cursor<Vec<u8>>,
}

impl TimedRead {
    /// Opening a named pipe can stall too.
    pub fn new(open: impl FnOnce() -> io::Result<Box<dyn Read>> + Send + 'static) -> Self {
        let (sender, chunks) = sync_channel(4);
        let failures = sender.clone();
        let reader = std::thread::Builder::new().spawn(move || {
            if let Err(error) = open().and_then(|stream| forward(stream, &sender)) {
                let _ = sender.send(Err(error));
            }
        });
        if let Err(error) = reader {
            let _ = failures.send(Err(error));
        }
        let chunk = io::Cursor::default();
        Self { chunks, chunk }
    }
}

fn forward(mut stream: impl Read, chunks: &SyncSender<io::Result<Vec<u8>>>) -> io::Result<()> {
    loop {
        let mut chunk = Vec::with_capacity(CHUNK);
        let length = (&mut stream).take(CHUNK as u64).read_to_end(&mut chunk)?;
        if chunks.send(Ok(chunk)).is_err() || length < CHUNK {
            return Ok(());
        }
    }
}

impl Read for TimedRead {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            self.chunk = match self.chunks.recv_timeout(PATIENCE) {
                Ok(chunk) => io::Cursor::new(chunk?),
                Err(RecvTimeoutError::Timeout) => return Err(ErrorKind::Interrupted.into()),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
            };
        }
        self.chunk.read(buffer)
    }
}
