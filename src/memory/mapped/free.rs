//! How much more memory this process can take.

use std::fs;
use std::path::Path;

/// What the system has free, within any cap of a container or job. `None` if it does not say.
pub(super) fn bytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let free = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    free.into_iter().chain(room_in_groups(&groups, Path::new("/sys/fs/cgroup"))).min()
}

/// The least room in Linux's control `groups` and those above them.
///
/// `sysinfo` reads only the topmost, and so misses the caps of Slurm and systemd.
fn room_in_groups(groups: &str, mount: &Path) -> Option<u64> {
    let room = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let (cap_file, used_key) = match controllers {
            "" => ("memory.max", "anon "),
            "memory" => ("memory.limit_in_bytes", "total_rss "),
            _ => return None,
        };
        let room_in = |group: &Path| {
            let read = |file: &str| {
                fs::read_to_string(mount.join(controllers).join(group).join(file)).ok()
            };
            let cap: u64 = read(cap_file)?.trim().parse().ok()?;
            let used = read("memory.stat")?
                .lines()
                .find_map(|line| line.strip_prefix(used_key)?.parse().ok())?;
            Some(cap.saturating_sub(used))
        };
        Path::new(group).ancestors().filter_map(room_in).min()
    };
    groups.lines().filter_map(room).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_cap_above_the_process_counts() {
        let mount = tempfile::tempdir().unwrap();
        for (group, file, cap, stat) in [
            ("job", "memory.max", "1000\n", "anon 300\nanon_thp 7\n"),
            ("job/step", "memory.max", "max\n", "anon 100\n"),
            ("memory/job", "memory.limit_in_bytes", "500\n", "rss 1\ntotal_rss 50\n"),
        ] {
            let folder = mount.path().join(group);
            fs::create_dir_all(&folder).unwrap();
            fs::write(folder.join(file), cap).unwrap();
            fs::write(folder.join("memory.stat"), stat).unwrap();
        }
        let room = |groups| room_in_groups(groups, mount.path());
        assert_eq!(room("0::/job/step\n"), Some(700));
        assert_eq!(room("5:cpu:/job\n4:memory:/job\n0::/\n"), Some(450));
        assert_eq!(room("0::/other\n"), None);
    }
}
