fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // For `src/thread_keys.rs`.
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "linux") {
        println!("cargo::rustc-link-arg-cdylib=-Wl,--wrap=pthread_key_create");
    }
}
