//! Rust's standard library leaves a destructor on each thread that has called it. Godot's threads outlive a library
//! that the editor reloads, and would jump into unmapped code as they end. So the linker sends the making of those
//! keys here, and they are deleted as the library is unloaded.

use std::ffi::{c_int, c_uint, c_void};
use std::sync::{Mutex, PoisonError};

type Destructor = Option<unsafe extern "C" fn(*mut c_void)>;

static KEYS: Mutex<Vec<c_uint>> = Mutex::new(Vec::new());

#[used]
#[unsafe(link_section = ".fini_array")]
static AT_UNLOAD: extern "C" fn() = delete_keys;

unsafe extern "C" {
    fn __real_pthread_key_create(key: *mut c_uint, destructor: Destructor) -> c_int;
    fn pthread_key_delete(key: c_uint) -> c_int;
}

#[unsafe(no_mangle)]
unsafe extern "C" fn __wrap_pthread_key_create(key: *mut c_uint, destructor: Destructor) -> c_int {
    // SAFETY: the caller's arguments are passed on as they are, and `key` has been written if that succeeds.
    unsafe {
        let error = __real_pthread_key_create(key, destructor);
        // The standard library deletes key 0 itself, as it means "none" there.
        if error == 0 && *key != 0 {
            KEYS.lock().unwrap_or_else(PoisonError::into_inner).push(*key);
        }
        error
    }
}

extern "C" fn delete_keys() {
    for key in std::mem::take(&mut *KEYS.lock().unwrap_or_else(PoisonError::into_inner)) {
        // SAFETY: the library made this key, and runs no more.
        unsafe { pthread_key_delete(key) };
    }
}
