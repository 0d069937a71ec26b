//! The description of a machine, by which runs are planned.

use super::memory;
use std::{fs, sync::LazyLock, thread};

/// What a second thread on a core is assumed to add to that core's speed. We have not measured it.
const SIBLING_SPEED: f64 = 0.25;

/// A machine, as far as a process may use it.
///
/// ```
/// use queens::{Count, Machine, Runner, Search};
///
/// // 64 cores with two hardware threads each.
/// let server = Machine::new(128, 64).with_memory(256_000_000_000);
/// let runner = Runner::new().up_to_threads(128).machine(server);
/// assert!(Search::from(Count::new(12)).estimate(&runner)?.seconds < 60.0);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Machine {
    /// The processor's model name.
    pub cpu: String,
    /// The whole machine's physical cores.
    pub cores: usize,
    /// The whole machine's hardware threads.
    pub hardware_threads: usize,
    /// How many of those the process may use, by its affinity and the quotas of all its control groups.
    pub cpus: usize,
    /// The bytes that are free. `None` stands for whatever the system reports when a job starts.
    pub memory: Option<u64>,
}

impl Machine {
    /// The machine that this process runs on.
    pub fn this() -> &'static Self {
        static THIS: LazyLock<Machine> = LazyLock::new(|| {
            // Unlike `num_cpus::get`, this heeds the quotas of the control groups above ours too.
            let cpus = thread::available_parallelism().map_or(1, usize::from);
            let cpuinfo = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
            Machine::described(&cpuinfo, num_cpus::get_physical(), cpus)
        });
        &THIS
    }

    /// A machine that a process has to itself. Each number is at least 1.
    pub fn new(hardware_threads: usize, cores: usize) -> Self {
        let cpus = hardware_threads.max(1);
        let (cpu, cores) = ("unknown".to_owned(), cores.clamp(1, cpus));
        Self { cpu, cores, hardware_threads: cpus, cpus, memory: None }
    }

    /// The same with this many bytes free.
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    fn described(cpuinfo: &str, cores: usize, cpus: usize) -> Self {
        let listed = fields(cpuinfo, "processor").count().max(cpus);
        // Arm lists no cores, and then `num_cpus` gives only the CPUs of this process.
        let cores = if fields(cpuinfo, "cpu cores").next().is_some() { cores } else { listed };
        Self { cpu: cpu_name(cpuinfo), cpus, ..Self::new(listed, cores) }
    }

    /// The cores that the process's CPUs make up, if it has all the hardware threads of each. That is
    /// how Slurm hands them out.
    pub fn own_cores(&self) -> usize {
        (self.cpus * self.cores).div_ceil(self.hardware_threads)
    }

    /// How many times as fast as one thread this many are assumed to be, if all have work.
    pub fn speed(&self, threads: usize) -> f64 {
        let alone = threads.clamp(1, self.own_cores());
        alone as f64 + SIBLING_SPEED * (threads.clamp(alone, self.cpus) - alone) as f64
    }

    pub(super) fn free_memory(&self) -> Option<u64> {
        self.memory.or_else(memory::available)
    }
}

/// The values of a field of `/proc/cpuinfo`, one for each hardware thread.
fn fields<'a>(cpuinfo: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    let pairs = cpuinfo.lines().filter_map(|line| line.split_once(':'));
    pairs.filter(move |(key, _)| key.trim() == name).map(|(_, value)| value.trim())
}

fn cpu_name(cpuinfo: &str) -> String {
    let field = |name| fields(cpuinfo, name).next();
    // Arm has no model name, but numbers for the designer and the design.
    let Some((implementer, part)) = field("CPU implementer").zip(field("CPU part")) else {
        return field("model name").unwrap_or(std::env::consts::ARCH).to_owned();
    };
    let name = match (implementer, part) {
        ("0x41", "0xd08") => "Arm Cortex-A72",
        ("0x41", "0xd0b") => "Arm Cortex-A76",
        ("0x41", "0xd0c") => "Arm Neoverse N1",
        ("0x41", "0xd40") => "Arm Neoverse V1",
        ("0x41", "0xd49") => "Arm Neoverse N2",
        ("0x41", "0xd4f") => "Arm Neoverse V2",
        ("0x41", "0xd84") => "Arm Neoverse V3",
        ("0x41", "0xd8e") => "Arm Neoverse N3",
        ("0x46", "0x001") => "Fujitsu A64FX",
        ("0x48", "0xd01") => "HiSilicon Kunpeng 920",
        ("0xc0", "0xac3" | "0xac4") => "AmpereOne",
        _ => return format!("Arm implementer {implementer} part {part}"),
    };
    name.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_of_a_server_has_whole_cores() {
        let thread = "processor\t: 0\nmodel name\t: AMD EPYC 9554\ncpu cores\t: 64\n\n";
        let machine = Machine::described(&thread.repeat(256), 128, 16);
        assert_eq!((&*machine.cpu, machine.cores, machine.own_cores()), ("AMD EPYC 9554", 128, 8));
        assert_eq!([1, 8, 16, 4096].map(|threads| machine.speed(threads)), [1.0, 8.0, 10.0, 10.0]);
    }

    #[test]
    fn an_arm_server_has_a_name_and_a_core_for_each_thread() {
        let thread = "processor\t: 0\nCPU implementer\t: 0x41\nCPU part\t: 0xd40\n\n";
        let machine = Machine::described(&thread.repeat(64), 4, 4);
        assert_eq!((&*machine.cpu, machine.cores, machine.own_cores()), ("Arm Neoverse V1", 64, 4));
        assert_eq!(cpu_name(&thread.replace("d40", "fff")), "Arm implementer 0x41 part 0xfff");
    }
}
