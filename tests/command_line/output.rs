//! What is written, to files and to the terminal.

use std::fs::{self, File};

use super::{command, run, run_with};

#[test]
fn a_file_that_came_through_standard_input_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    for (name, content, arguments) in [
        ("b.csv", "1,2,3\n4,5,6\n7,0,8\n", "tiles compare --report b.csv"),
        ("in.png", "S.\n.G\n", "maze solve --output in.png"),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, content).unwrap();
        let output = command(arguments).current_dir(&folder).stdin(File::open(&path).unwrap()).output();
        assert_eq!(output.unwrap().status.code(), Some(2));
        assert_eq!(fs::read_to_string(path).unwrap(), content);
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode_and_its_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let mode = |name| fs::metadata(path(name)).unwrap().permissions().mode() & 0o777;
    let draw =
        || command("maze new --output link.svg").current_dir(&folder).output().unwrap().status.success();
    symlink("real.svg", path("link.svg")).unwrap();
    fs::write(path("usual"), "").unwrap();
    assert!(draw());
    assert_eq!(mode("real.svg"), mode("usual"));

    fs::write(path("real.svg"), "old").unwrap();
    fs::set_permissions(path("real.svg"), fs::Permissions::from_mode(0o640)).unwrap();
    assert!(draw() && path("link.svg").is_symlink());
    assert!(fs::read_to_string(path("real.svg")).unwrap().starts_with("<svg"));
    assert_eq!(mode("real.svg"), 0o640);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_or_a_closed_pipe_is_not_a_cancellation() {
    let sample = || command("tiles compare --sample 1 --run astar --json");
    let full = sample().stdout(File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(full.status.code(), Some(4));
    let closed = sample().stdout(std::io::pipe().unwrap().1).output().unwrap();
    assert_eq!((closed.status.code(), closed.stderr.len()), (Some(0), 0));
}

#[test]
fn a_label_cannot_turn_text_round_or_break_xml() {
    let folder = tempfile::tempdir().unwrap();
    for bad in ['\u{202e}', '\u{ffff}'] {
        let layout = format!("a{bad}b ./. . -> . ./. a{bad}b");
        let solved = run_with("blocks solve --boards", &layout);
        assert!(solved.code == 0 && !solved.out.contains(bad), "{}{}", solved.out, solved.err);
        for ending in ["svg", "html", "md", "csv", "dot"] {
            let path = folder.path().join(format!("report.{ending}"));
            let traced = run_with(&format!(r#"blocks trace --report "{}""#, path.display()), &layout);
            assert!(traced.code == 0 && !traced.out.contains(bad), "{}", traced.err);
            assert!(!fs::read_to_string(path).unwrap().contains(bad), "{ending}");
        }
    }
}

#[test]
fn a_cell_of_a_maze_is_no_number_to_a_spreadsheet() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("report.csv");
    let maze = "##\n".repeat(101) + "#S\n#G\n";
    assert_eq!(run_with(&format!(r#"maze trace --report "{}""#, path.display()), maze).code, 0);
    let report = fs::read_to_string(path).unwrap();
    assert!(report.contains("\"'1,101\"") && !report.contains("\"1,101\""), "{report}");
}

#[cfg(target_os = "linux")]
#[test]
fn the_language_variable_comes_before_the_locale() {
    let help = command("--help").env("LANG", "en_US.UTF-8").env("LANGUAGE", "zh_CN").output().unwrap();
    assert_eq!(help.stdout, run("--help --lang zh").out.as_bytes());
}

#[test]
fn what_powershell_reads_is_ascii() {
    let refusal = run("tiles solve 112345678 --json --lang zh");
    assert!(refusal.out.is_ascii() && !refusal.record()["error"]["message"].as_str().unwrap().is_ascii());
    assert_eq!(run_with("blocks solve --json", "😀 ./. . -> . 😀/. .").record()["moves"][0], "😀:R");
    let script = run("completions powershell --lang zh").out;
    assert!(script.is_ascii() && script.contains("' + [char]0x"));
}
