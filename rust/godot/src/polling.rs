//! Reading where nodes are, thousands of times a frame.

use std::ffi::c_void;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicPtr, Ordering};

use godot::prelude::*;
use godot::sys;

/// Makes `transforms` those of `nodes`.
pub fn global_transforms<'a>(
    nodes: impl Iterator<Item = &'a Gd<Node3D>> + Clone,
    transforms: &mut Vec<Transform3D>,
) {
    // The check takes a lock, which would keep the processor from fetching several nodes at once.
    assert!(nodes.clone().all(Gd::is_instance_valid), "a node was freed without leaving its world");
    transforms.clear();
    // SAFETY: all have just been found alive, and reading a transform runs no script.
    transforms.extend(nodes.map(|node| unsafe { global_transform(node) }));
}

/// As `get_global_transform`, less its checks of the node and its class.
///
/// # Safety
/// The node must not have been freed.
#[inline]
pub unsafe fn global_transform(node: &Gd<Node3D>) -> Transform3D {
    /// Of the method's signature, from Godot's `extension_api.json`.
    const HASH: i64 = 3_229_777_777;
    static METHOD: LazyLock<AtomicPtr<c_void>> = LazyLock::new(|| {
        let [class, method] = ["Node3D", "get_global_transform"].map(StringName::from);
        // SAFETY: both names outlive the call.
        let bind = unsafe {
            sys::interface_fn!(classdb_get_method_bind)(class.string_sys(), method.string_sys(), HASH)
        };
        AtomicPtr::new(bind.cast_mut().cast())
    });
    let (method, mut transform) = (METHOD.load(Ordering::Relaxed), Transform3D::IDENTITY);
    if method.is_null() {
        return node.get_global_transform();
    }
    // SAFETY: the method takes no arguments and writes a `Transform3D`, whose layout is the engine's.
    unsafe {
        let result = (&raw mut transform).cast();
        sys::interface_fn!(object_method_bind_ptrcall)(
            method.cast(),
            node.obj_sys(),
            std::ptr::null(),
            result,
        );
    }
    transform
}
