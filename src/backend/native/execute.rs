//! Calls machine code, and answers its requests. This is the project's only `unsafe`: generated
//! code cannot be called without it, and `docs/performance.md` has what that gains.
//!
//! It is sound because `translate` and `baseline` make code that touches only:
//! - words of the `Memory` that it was compiled for, at fixed indices below their count, which
//!   never changes once a `Machine` is made;
//! - items of buffers, at an index masked to below the buffer's capacity, less a constant that is
//!   within the buffer's slack, or at one that has been compared with the capacity. The address and
//!   the mask are read from those words, or are constants if nothing that the code can reach resizes
//!   the buffer. `execute` checks that those still hold.
//!
//! None of this rests on the lowering, or on the ranges that it claims.

#![allow(unsafe_code)]

use std::sync::Mutex;

use cranelift_jit::JITModule;
use cranelift_module::FuncId;

use super::super::{Session, Stop};
use super::{request, status};
use crate::ir::{BufferId, FaultId, FunctionId, Label};

/// Takes the address of `Memory::words`.
type Entry = unsafe extern "C" fn(*mut i64) -> i64;

pub struct Compiled {
    /// Only ever dropped; the lock lets another thread hand it over.
    module: Mutex<Option<JITModule>>,
    entry: usize,
    /// Words, with the values that the code has in place of them.
    assumed: Vec<(usize, i64)>,
    /// In statements.
    pub(super) size: usize,
}

impl Compiled {
    /// `entry` is a finished function of `module`, with the signature of [`Entry`].
    pub(super) fn new(
        module: JITModule,
        entry: FuncId,
        assumed: Vec<(usize, i64)>,
        size: usize,
    ) -> Self {
        Self {
            entry: module.get_finalized_function(entry).expose_provenance(),
            module: Mutex::new(Some(module)),
            assumed,
            size,
        }
    }
}

impl Drop for Compiled {
    fn drop(&mut self) {
        if let Some(module) = self.module.get_mut().ok().and_then(Option::take) {
            // SAFETY: the code runs only in `execute`, which borrows this.
            unsafe { module.free_memory() };
        }
    }
}

/// What a request is answered from.
struct Host<'a, 'b> {
    session: &'a mut Session<'b>,
    stop: Option<Stop>,
}

/// Loop trips between two looks at the budget.
const FUEL: i64 = 1 << 13;
/// About how many operations of slower code take as long as a trip in this.
const WORK_PER_TRIP: u64 = 4 * crate::backend::baseline::SPEED_UP;

impl Session<'_> {
    /// Gives the label of a `Break` that left the code.
    pub(in crate::backend) fn execute(
        &mut self,
        compiled: &Compiled,
    ) -> Result<Option<Label>, Stop> {
        let [fuel, host_word, _] = self.code.bytecode.native_words.map(|it| it as usize);
        self.tiers.used_native = true;
        let words = &mut self.memory.words;
        assert!((compiled.assumed.iter()).all(|&(word, value)| words[word] == value));
        let entry = std::ptr::with_exposed_provenance(compiled.entry);
        words[fuel] = words[fuel].max(1);
        let outer = words[host_word];
        let words = words.as_mut_ptr();
        let mut host = Host {
            session: self,
            stop: None,
        };
        // SAFETY: see the top of this file. `host` outlives the call, and only `serve` uses it meanwhile.
        let returned = unsafe {
            *words.add(host_word) = (&raw mut host).expose_provenance() as i64;
            std::mem::transmute::<*const u8, Entry>(entry)(words)
        };
        let stop = host.stop;
        self.memory.words[host_word] = outer;
        match returned {
            ..0 => Err(Stop::Fault(FaultId(!returned as u32))),
            status::FINISHED => Ok(None),
            status::STOPPED => Err(stop.expect("the host has stopped it")),
            _ => Ok(Some(Label((returned - status::FIRST_LABEL) as u32))),
        }
    }

    fn answer(&mut self, request: i64, argument: i64) -> Result<(), Stop> {
        let subject = (request >> request::BITS) as u32;
        let (memory, buffer) = (&mut *self.memory, BufferId(subject));
        match request & ((1 << request::BITS) - 1) {
            request::RESIZE => memory.resize(buffer, argument, self.budget)?,
            request::RESERVE => _ = memory.reserve(buffer, argument as usize + 1, self.budget)?,
            request::SORT => memory.sort(buffer),
            request::ONCE => self.once(FunctionId(subject))?,
            request::CALL => self.call_from_native(FunctionId(subject))?,
            _ => {
                memory.words[self.code.bytecode.native_words[0] as usize] = FUEL;
                self.tiers.native_work += FUEL as u64 * WORK_PER_TRIP;
                self.look()?;
            }
        }
        Ok(())
    }
}

extern "C" fn serve(host: *mut Host, request: i64, argument: i64) -> i64 {
    // SAFETY: machine code passes back the address that `execute` gave it, which is waiting.
    let host = unsafe { &mut *host };
    host.stop = host.session.answer(request, argument).err();
    host.stop.map_or(status::FINISHED, |_| status::STOPPED)
}

/// The address of the function that takes the host's word, a request and its argument.
pub(super) fn host_entry() -> i64 {
    serve as *const () as i64
}

#[cfg(target_arch = "x86_64")]
impl crate::backend::baseline::Baseline {
    /// As the interpreter's `run`. `memory` is that which it was made for.
    pub fn run(
        &self,
        at: usize,
        memory: &mut crate::backend::Memory,
        work: &mut u64,
        patience: i64,
    ) -> usize {
        #[repr(C)]
        struct Stopped(usize, u64);
        type Start = unsafe extern "sysv64" fn(*mut i64, u64, usize, *const u32, i64) -> Stopped;
        let (words, places) = (memory.words.as_mut_ptr(), self.places.as_ptr());
        // SAFETY: see the top of this file. It jumps only to `places`, at a masked index.
        let Stopped(at, done) = unsafe {
            let start = std::mem::transmute::<*const u8, Start>(self.code.as_ptr());
            start(words, *work, at, places, patience)
        };
        *work = done;
        at
    }
}
