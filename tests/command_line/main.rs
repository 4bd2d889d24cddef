//! The binary, run as a user's script would.

mod answers;
mod batch;
#[cfg(target_os = "linux")]
mod bounds;
mod chapter;
mod classroom;
mod examples;
mod files;
mod lab;
mod limits;
mod output;
mod reference;
mod seeds;
mod server;
mod tables;
mod teaching;
mod tiles;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn record(&self) -> Value {
        <[Value; 1]>::try_from(self.records()).unwrap_or_else(|_| panic!("{}{}", self.out, self.err))[0]
            .clone()
    }
}

/// The command with these arguments, which are split at spaces outside double quotes.
fn command(arguments: &str) -> Command {
    let words = arguments.split('"').enumerate().flat_map(|(part, text)| match part % 2 {
        0 => text.split_whitespace().collect(),
        _ => vec![text],
    });
    let mut command = Command::new(env!("CARGO_BIN_EXE_huarong"));
    command
        .args(words)
        .env("HUARONG_CACHE", concat!(env!("CARGO_TARGET_TMPDIR"), "/tables"))
        .env_remove("LANGUAGE")
        .env("LC_ALL", "C")
        .env("COLUMNS", "80");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run_with(arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let (mut child, input) = (command(arguments).spawn().unwrap(), input.as_ref().to_vec());
    let mut stdin = child.stdin.take().unwrap();
    std::thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

fn run(arguments: &str) -> Run {
    run_with(arguments, "")
}
