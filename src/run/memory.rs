//! How much memory this process may still take.

use rustix::process::{Resource, getrlimit};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// The tightest of the machine's free memory, what its control groups have left and the process's own.
/// `None` where the system tells nothing.
pub(super) fn available() -> Option<u64> {
    let read = |path| fs::read_to_string(path).unwrap_or_default();
    let machine = machine_bytes(&read("/proc/meminfo"));
    let container = group_room(&read("/proc/self/cgroup"), Path::new("/sys/fs/cgroup"));
    [machine, container, address_space()].into_iter().flatten().min()
}

/// The limit of `ulimit -v` or `-d`, which counts ranges that are reserved but unused too.
pub(crate) fn address_space() -> Option<u64> {
    [Resource::As, Resource::Data].into_iter().filter_map(|limit| getrlimit(limit).current).min()
}

fn machine_bytes(meminfo: &str) -> Option<u64> {
    let line = meminfo.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
    line.split_whitespace().next()?.parse::<u64>().ok()?.checked_mul(1024)
}

/// The least that any group has left of its limit. Cached files count as free, since they give way.
///
/// A limit binds the groups below it too (Slurm sets it on the job, not the task), so look upwards.
fn group_room(memberships: &str, root: &Path) -> Option<u64> {
    let room = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        // Above `memory.high` a group is not killed, but throttled almost to a halt.
        let (mount, limits, usage, prefix) = match controllers {
            "" => (root.to_owned(), &["memory.max", "memory.high"][..], "memory.current", ""),
            "memory" => (
                root.join("memory"),
                &["memory.limit_in_bytes"][..],
                "memory.usage_in_bytes",
                "total_",
            ),
            _ => return None,
        };
        let groups = Path::new(group.trim_start_matches('/')).ancestors().map(|it| mount.join(it));
        let room_in = |group: PathBuf| {
            let read = |file: &str| fs::read_to_string(group.join(file)).unwrap_or_default();
            let number = |file: &str| read(file).trim().parse::<u64>().ok();
            let limit = limits.iter().filter_map(|file| number(file)).min()?;
            let cached = |line: &str| {
                let (name, bytes) = line.strip_prefix(prefix)?.split_once(' ')?;
                bytes
                    .parse::<u64>()
                    .ok()
                    .filter(|_| ["active_file", "inactive_file"].contains(&name))
            };
            let cached: u64 = read("memory.stat").lines().filter_map(cached).sum();
            Some(limit.saturating_sub(number(usage).unwrap_or(0).saturating_sub(cached)))
        };
        groups.filter_map(room_in).min()
    };
    memberships.lines().filter_map(room).min()
}

pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1_000_000))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_group_above_the_process_binds() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("job/memory.max", "5000\n"),
            ("busy/memory.max", "5000\n"),
            ("busy/memory.current", "4000\n"),
            ("busy/memory.stat", "anon 2900\nfile 1100\nactive_file 200\ninactive_file 800\n"),
            ("memory/old/memory.usage_in_bytes", "300\n"),
            ("memory/old/memory.stat", "inactive_file 9\ntotal_inactive_file 100\n"),
            ("job/task/memory.max", "max\n"),
            ("slice/memory.high", "300\n"),
            ("slice/unit/memory.max", "400\n"),
            ("memory/old/memory.limit_in_bytes", "700\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        assert_eq!(group_room("0::/job/task\n", root.path()), Some(5000));
        assert_eq!(group_room("0::/slice/unit\n", root.path()), Some(300));
        assert_eq!(group_room("3:cpu:/job\n2:memory:/old\n", root.path()), Some(500));
        assert_eq!(group_room("0::/busy/task\n", root.path()), Some(2000));
        assert_eq!(group_room("0::/elsewhere\n", root.path()), None);
    }

    #[test]
    fn meminfo_is_in_kibibytes() {
        assert_eq!(machine_bytes("MemTotal: 9 kB\nMemAvailable:   2 kB\n"), Some(2048));
    }
}
