//! The `huarong` command.

fn main() -> std::process::ExitCode {
    huarong::run_command_line()
}
