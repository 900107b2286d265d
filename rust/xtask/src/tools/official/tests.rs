//! The download, against a server on this machine.

use std::io::{BufRead, BufReader, Cursor, Write};
use std::net::TcpListener;
use std::{fs, thread};

use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

#[derive(Clone, Copy, PartialEq)]
enum Fault {
    None,
    Corrupt,
    Truncated,
    NotFound,
    Unlisted,
}

/// Serves one archive, by way of a redirect as the real host does, and its checksum.
fn serve(cache: &TempDir, release: &str, archive: &str, entries: &[&str], fault: Fault) -> Releases {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for name in entries {
        zip.start_file(*name, SimpleFileOptions::default().unix_permissions(0o755)).unwrap();
        zip.write_all(name.as_bytes()).unwrap();
    }
    let mut bytes = zip.finish().unwrap().into_inner();
    let listed = if fault == Fault::Unlisted { "another.zip" } else { archive };
    let sums = format!("{}  {archive}.other\n{:x}  {listed}\n", "0".repeat(128), Sha512::digest(&bytes));
    if fault == Fault::Corrupt {
        // A timestamp, so that only the checksum can tell.
        bytes[10] ^= 1;
    }

    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}", listener.local_addr().unwrap());
    let (sums_path, archive_path) = (format!("/{release}/SHA512-SUMS.txt"), format!("/{release}/{archive}"));
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let (status, body) = match request[0].split(' ').nth(1).unwrap() {
                path if path == sums_path => ("200 OK", sums.as_bytes()),
                path if path == archive_path => ("302 Found\r\nLocation: /asset", &[][..]),
                "/asset" if fault != Fault::NotFound => ("200 OK", &bytes[..]),
                _ => ("404 Not Found", &b"not found"[..]),
            };
            let sent = if fault == Fault::Truncated && body == bytes { body.len() / 2 } else { body.len() };
            let head =
                format!("HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
            let _ = stream.write_all(&[head.as_bytes(), &body[..sent]].concat());
        }
    });
    Releases { address, cache: cache.path().to_owned() }
}

fn names() -> (String, String) {
    editor_names(OS, Platform::of_this_machine().architecture).unwrap()
}

fn serve_editor(cache: &TempDir, fault: Fault) -> Releases {
    let (archive, program) = names();
    serve(cache, EDITOR_RELEASE, &archive, &[&program], fault)
}

fn assert_refused(cache: &TempDir, releases: &Releases, reason: &str) {
    let error = format!("{:#}", releases.editor().unwrap_err());
    assert!(error.contains(reason), "{error}");
    assert_eq!(fs::read_dir(cache.path()).unwrap().count(), 0, "something was left behind");
    assert!(serve_editor(cache, Fault::None).editor().unwrap().is_file(), "a second try must work");
}

fn assert_fault_refused(fault: Fault, reason: &str) {
    let cache = tempfile::tempdir().unwrap();
    assert_refused(&cache, &serve_editor(&cache, fault), reason);
}

#[test]
fn a_good_editor_is_unpacked_executable_and_not_fetched_again() {
    let cache = tempfile::tempdir().unwrap();
    let editor = serve_editor(&cache, Fault::None).editor().unwrap();
    assert_eq!(files::read_text(&editor).unwrap(), names().1);
    assert_eq!(files::list(cache.path()).unwrap().len(), 1);
    #[cfg(unix)]
    assert_ne!(std::os::unix::fs::MetadataExt::mode(&editor.metadata().unwrap()) & 0o100, 0);
    assert_eq!(serve_editor(&cache, Fault::NotFound).editor().unwrap(), editor);
}

#[test]
fn a_wrong_checksum_is_refused() {
    assert_fault_refused(Fault::Corrupt, "does not match its checksum");
}

#[test]
fn a_truncated_download_is_refused() {
    assert_fault_refused(Fault::Truncated, "curl: (18)");
}

#[test]
fn a_missing_file_is_reported() {
    assert_fault_refused(Fault::NotFound, "error: 404");
}

#[test]
fn a_file_without_a_checksum_is_refused() {
    assert_fault_refused(Fault::Unlisted, "has no listed checksum");
}

#[test]
fn an_archive_without_the_editor_is_refused() {
    let cache = tempfile::tempdir().unwrap();
    let releases = serve(&cache, EDITOR_RELEASE, &names().0, &["README"], Fault::None);
    assert_refused(&cache, &releases, "does not hold");
}

#[test]
fn only_this_machines_template_is_kept_for_the_editors_own_version() {
    let cache = tempfile::tempdir().unwrap();
    let entry = format!("templates/{}", template_name());
    let archive = "Godot_v4.5-stable_export_templates.tpz";
    let releases = serve(&cache, "4.5-stable", archive, &["templates/web_release.zip", &entry], Fault::None);
    let template = releases.template(&Version::parse("4.5.stable.official.876b29033").unwrap()).unwrap();
    assert_eq!(files::read_text(&template).unwrap(), entry);
    assert_eq!(files::list(cache.path()).unwrap().len(), 1);
}
