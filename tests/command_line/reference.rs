//! Shell completions and the manual page.

use super::run;

#[test]
fn every_shell_gets_the_commands_and_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&format!("completions {shell}"));
        assert_eq!(script.code, 0, "{}", script.err);
        assert!(script.out.contains("blocks") && script.out.contains("max-memory"), "{shell}");
    }
    assert!(run("completions fish --lang zh").out.contains("在浏览器中游玩"));
    assert_eq!(run("completions dos").code, 2);
}

#[cfg(unix)]
#[test]
fn bash_completes_an_option() {
    let script = run("completions bash").out
        + "COMP_WORDS=(huarong maze solve --diag) COMP_CWORD=3; _huarong huarong --diag solve; echo $COMPREPLY";
    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut file, script.as_bytes()).unwrap();
    let output = std::process::Command::new("bash").arg(file.path()).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "--diagonals\n");
}

#[test]
fn one_manual_page_has_every_command() {
    let page = run("man").out;
    assert_eq!(page.matches(".TH ").count(), 1);
    for part in ["huarong serve", "huarong tiles audit", "huarong maze solve", r"\-\-diagonals"] {
        assert!(page.contains(part), "{part}");
    }
    assert!(run("man --lang zh").out.contains("在浏览器中游玩"));
}
