//! Records the commit that a binary is built from, for the provenance of its results.

use std::{env, path::Path, process::Command};

fn git(args: &[&str]) -> Option<String> {
    let output = Command::new("git").args(args).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}

fn commit() -> Option<String> {
    // A copy that is vendored into another repository must not take that repository's commit.
    let root = git(&["rev-parse", "--show-toplevel"])?;
    if Path::new(&root).canonicalize().ok()? != env::current_dir().ok()?.canonicalize().ok()? {
        return None;
    }
    let log = git(&["rev-parse", "--git-path", "logs/HEAD"])?;
    if Path::new(&log).exists() {
        println!("cargo::rerun-if-changed={log}");
    }
    let hash = git(&["rev-parse", "--short=12", "HEAD"])?;
    let changes = git(&["status", "--porcelain", "--", "src", "Cargo.toml", "build.rs"])?;
    Some(if changes.is_empty() { hash } else { hash + "-modified" })
}

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=QUEENS_COMMIT={}", commit().as_deref().unwrap_or("unknown"));
}
