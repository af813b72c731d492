//! Taking a mutex.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// No lock in Repop guards a rule that a panic could leave broken.
pub(crate) fn held<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
