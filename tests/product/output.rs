//! Output files are whole, and destroy nothing that was not meant.
#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::{FOUR_KNIGHTS, command, run};

#[test]
fn a_link_to_standard_output_adds_to_it_and_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let (log, link) = (folder.path().join("log"), folder.path().join("out.edges"));
    symlink("/dev/fd/1", &link).unwrap();
    fs::write(&log, "earlier\n").unwrap();
    let appending = fs::File::options().append(true).open(&log).unwrap();
    let status = command("export 3 -o out.edges").current_dir(&folder).stdout(appending).status();
    let logged = fs::read_to_string(log).unwrap();
    assert!(
        status.unwrap().success() && logged.starts_with("earlier\n") && logged.contains("a3 c2")
    );
    assert!(run(command("export 3 -o out.edges").current_dir(&folder), "").out.contains("a3 c2"));
    assert!(link.is_symlink());
}

#[test]
fn a_dangling_link_is_written_through() {
    let folder = tempfile::tempdir().unwrap();
    symlink("real.dot", folder.path().join("link.dot")).unwrap();
    assert_eq!(run(command("export 3 -o link.dot").current_dir(&folder), "").code, 0);
    assert!(
        folder.path().join("link.dot").is_symlink() && folder.path().join("real.dot").is_file()
    );
}

#[test]
fn what_cannot_or_must_not_be_written_is_refused_before_the_search() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("p.toml"), FOUR_KNIGHTS).unwrap();
    for name in ["locked.gif", "moves.svg"] {
        fs::write(path(name), "d4-c2").unwrap();
    }
    fs::set_permissions(path("locked.gif"), fs::Permissions::from_mode(0o444)).unwrap();
    fs::hard_link(path("p.toml"), path("twin.svg")).unwrap();
    symlink("loop.gif", path("loop.gif")).unwrap();
    // No search would end on this in a test's lifetime.
    let endless = format!(
        "start = '{0}/{0}/{0}/{0}/BBBB.WWWW/{1}/{1}/{1}/{1}'",
        "B".repeat(9),
        "W".repeat(9)
    );
    for (arguments, words) in [
        ("- -o locked.gif", "read-only"),
        ("- -o nowhere/x.gif", "folder does not exist"),
        ("- -o loop.gif", "circle"),
        ("p.toml --solution moves.svg -o moves.svg", "is an input"),
        ("p.toml -o twin.svg", "is an input"),
    ] {
        let refused = run(command(&format!("render {arguments}")).current_dir(&folder), &endless);
        assert!(refused.code == 2 && refused.err.contains(words), "{arguments}: {}", refused.err);
    }
    for name in ["locked.gif", "moves.svg"] {
        assert_eq!(fs::read_to_string(path(name)).unwrap(), "d4-c2");
    }
}
