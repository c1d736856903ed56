//! Delays Ctrl+C while a temporary file exists, so that the file is never left behind.

use std::sync::{Mutex, Once};

/// Locked while a temporary file exists.
static WRITING: Mutex<()> = Mutex::new(());
/// Locked from the arrival of a signal until it has taken effect.
static STOPPING: Mutex<()> = Mutex::new(());

/// Runs `job` to its end. A signal that arrives meanwhile takes effect afterwards.
///
/// The first call must come before any other thread starts, because only later threads inherit the blocked signals.
pub(super) fn delay_during<T>(job: impl FnOnce() -> T) -> T {
    static WATCHER: Once = Once::new();
    WATCHER.call_once(watch_signals);
    let writing = WRITING.lock();
    let result = job();
    drop(writing);
    // Without this wait, an interrupted command could run on and report success.
    drop(STOPPING.lock());
    result
}

/// Sends the signals to one thread, which raises each again when it is safe. No handler is installed, so the shell
/// still sees which signal ended the process, and a signal that `nohup` ignores stays ignored.
#[cfg(unix)]
fn watch_signals() {
    use nix::sys::signal::{SigSet, Signal, raise};

    // These calls fail only for a signal that does not exist, so their results are not checked.
    let endings = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP, Signal::SIGQUIT]);
    let _ = endings.thread_block();
    // With this one blocked, a write past the file size limit returns an error and does not kill the process.
    let _ = SigSet::from(Signal::SIGXFSZ).thread_block();
    let watcher = std::thread::Builder::new().spawn(move || {
        while let Ok(signal) = endings.wait() {
            let _locks = (STOPPING.lock(), WRITING.lock());
            let _ = raise(signal);
            let _ = endings.thread_unblock();
            let _ = endings.thread_block();
        }
    });
    if watcher.is_err() {
        // Otherwise nothing would ever answer Ctrl+C.
        let _ = endings.thread_unblock();
    }
}

#[cfg(not(unix))]
fn watch_signals() {}
