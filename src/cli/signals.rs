//! The signals that end this process.

/// Those that it was not started to ignore, as under `nohup` or in the background of a script.
///
/// Safe Rust cannot read a signal's action. A shell inherits what is ignored, and may not trap it,
/// so one is asked to send each signal to itself.
#[cfg(unix)]
pub fn ending() -> Vec<i32> {
    use std::process::Command;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    const PROBE: &str = r#"for s in HUP INT QUIT TERM; do trap "echo $s" $s; kill -s $s $$; done"#;
    let probe = Command::new("/bin/sh").args(["-c", PROBE]).output();
    let trapped = probe.ok().filter(|probe| probe.status.success());
    let trapped = trapped.map(|probe| String::from_utf8_lossy(&probe.stdout).into_owned());
    let all = [
        ("HUP", SIGHUP),
        ("INT", SIGINT),
        ("QUIT", SIGQUIT),
        ("TERM", SIGTERM),
    ];
    all.into_iter()
        .filter(|(name, _)| trapped.as_ref().is_none_or(|names| names.contains(name)))
        .map(|(_, signal)| signal)
        .collect()
}

#[cfg(not(unix))]
pub fn ending() -> Vec<i32> {
    signal_hook::consts::TERM_SIGNALS.to_vec()
}
