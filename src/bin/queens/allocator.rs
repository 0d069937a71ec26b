//! The allocator. When memory runs out, it ends the process with one line and status 4.
//!
//! Rust would abort instead. Jobs plan their memory beforehand, but under `ulimit -v` or `-d` stacks
//! and reserved ranges count too, which no plan can know. Journals hold every finished unit already.

#![allow(unsafe_code)]

use crate::failure::Status;
use mimalloc::MiMalloc;
use std::{
    alloc::{GlobalAlloc, Layout},
    io::stderr,
    sync::Once,
};

#[global_allocator]
static ALLOCATOR: OrExit = OrExit;

struct OrExit;

/// Allocates nothing, and so does not print as the rest of the program does.
#[cold]
fn out_of_memory() -> ! {
    static SAID: Once = Once::new();
    let line = b"queens: out of memory: use fewer --threads, or raise the limit\n";
    SAID.call_once(|| _ = rustix::io::write(stderr(), line));
    signal_hook::low_level::exit(Status::Environment as i32)
}

/// glibc gives each thread an arena of its own, and reserves 64 MB of addresses for it. Under
/// `ulimit -v` those would leave no room for many threads. Only the start of a thread uses them.
pub fn share_one_glibc_arena() {
    // SAFETY: `mallopt` takes two integers, and may be called at any time.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1)
    };
}

fn or_exit(block: *mut u8) -> *mut u8 {
    if block.is_null() { out_of_memory() } else { block }
}

// SAFETY: each call passes its caller's promises on to mimalloc, and returns that one's block.
unsafe impl GlobalAlloc for OrExit {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { MiMalloc.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { MiMalloc.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { MiMalloc.realloc(block, layout, size) })
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { MiMalloc.dealloc(block, layout) }
    }
}
