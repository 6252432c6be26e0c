//! A process on an operating system.

use std::sync::OnceLock;
pub use std::time::Instant;

use memmap2::MmapMut;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

const HUGE_PAGE: usize = 2 << 20;

/// The resident memory of the whole process.
pub fn memory_in_use() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

/// The least of the machine's memory, that of each control group around the process, and `ulimit`.
pub fn system_memory() -> usize {
    static LEAST: OnceLock<usize> = OnceLock::new();
    *LEAST.get_or_init(|| {
        let bounds = physical_bounds().into_iter().chain([allocation_limit()]);
        let least = bounds.flatten().filter(|&bytes| bytes > 0).min();
        least.map_or(usize::MAX, |bytes| bytes.try_into().unwrap_or(usize::MAX))
    })
}

/// The lesser of `ulimit -v` and `ulimit -d`, past which the system refuses an allocation.
pub fn allocation_limit() -> Option<u64> {
    #[cfg(unix)]
    return [rlimit::Resource::AS, rlimit::Resource::DATA]
        .into_iter()
        .filter_map(|resource| resource.get_soft().ok())
        .filter(|&bytes| bytes != rlimit::INFINITY)
        .min();
    #[cfg(not(unix))]
    None
}

fn physical_bounds() -> [Option<u64>; 3] {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let Ok(mut system) = System::new_with_specifics(ram) else {
        return [None; 3];
    };
    let own_group = sysinfo::get_current_pid().ok().and_then(|id| {
        let only = ProcessesToUpdate::Some(&[id]);
        system.refresh_processes_specifics(only, false, ProcessRefreshKind::nothing());
        system.process(id)?.cgroup_limits()
    });
    [
        Some(system.total_memory()),
        system.cgroup_limits().map(|root| root.total_memory),
        own_group.map(|group| group.total_memory),
    ]
}

/// Zeroed memory, aligned for any number, that costs nothing until it is written.
pub struct Pages(MmapMut);

impl Pages {
    /// At least `bytes`, unless the system refuses.
    pub fn new(bytes: usize) -> Option<Self> {
        let rounded = bytes.checked_next_multiple_of(HUGE_PAGE)?;
        MmapMut::map_anon(rounded).ok().map(Self)
    }

    /// Asks for huge pages. The memory works the same if they are refused.
    pub fn expect_dense_use(&self) {
        #[cfg(target_os = "linux")]
        let _ = self.0.advise(memmap2::Advice::HugePage);
    }

    #[inline]
    pub fn bytes(&self) -> &[u8] {
        &self.0
    }

    #[inline]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
