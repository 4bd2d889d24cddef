//! Holds the process's allocator to the memory limit. The library leaves this to its host.

/// Has large blocks go back to the system when they are freed.
///
/// Once glibc has freed a large block it keeps later ones, for each thread apart, and searches that take turns
/// with one allowance come to hold several. Fixed thresholds turn that off.
#[allow(unsafe_code)]
pub(super) fn return_freed_memory() {
    // Small searches stay below this, and so reuse their pages from puzzle to puzzle.
    const LARGE_BYTES: libc::c_int = 1 << 20;
    // SAFETY: these calls take no pointers, and are made before the program starts a thread.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BYTES);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * LARGE_BYTES);
    }
}
