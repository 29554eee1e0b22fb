//! How much memory this process could take.

/// The free bytes under the tightest of three limits: the machine's, a container's, and `ulimit
/// -v`.
pub(super) fn free_memory() -> usize {
    const IF_UNKNOWN: u64 = 2 << 30;
    let mut free = IF_UNKNOWN;
    if let Ok(mut system) = sysinfo::System::new() {
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        if system.available_memory() > 0 {
            // On macOS the available memory includes pages that programs are using.
            let unused = system.total_memory().saturating_sub(system.used_memory());
            free = system.available_memory().min(unused);
        }
        if let Some(container) = own_cgroup(&mut system) {
            // `container.free_memory` would count the page cache as used, though the system gives
            // that memory back when a program needs it.
            free = free.min(container.total_memory.saturating_sub(container.rss));
        }
    }
    usize::try_from(free.min(address_space().unwrap_or(u64::MAX))).unwrap_or(usize::MAX)
}

/// The tightest limits among this process's control group and the groups that contain it.
fn own_cgroup(system: &mut sysinfo::System) -> Option<sysinfo::CGroupLimits> {
    let own = sysinfo::get_current_pid().ok()?;
    let nothing = sysinfo::ProcessRefreshKind::nothing();
    system.refresh_processes_specifics(sysinfo::ProcessesToUpdate::Some(&[own]), false, nothing);
    system.process(own)?.cgroup_limits()
}

/// The bytes of address space that are left, if Linux reports a limit on them.
fn address_space() -> Option<u64> {
    let number_after = |file: &str, label: &str| -> Option<u64> {
        let text = std::fs::read_to_string(file).ok()?;
        text.split_once(label)?.1.split_whitespace().next()?.parse().ok()
    };
    let limit = number_after("/proc/self/limits", "Max address space")?;
    let used_kibibytes = number_after("/proc/self/status", "VmSize:")?;
    Some(limit.saturating_sub(used_kibibytes << 10))
}
