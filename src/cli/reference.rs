//! `completions` and `man`: the command line described for a shell and for `man`, from the same help.

use std::io::{self, Write};

use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::console::{Console, Failure, escape_beyond_ascii};
use super::help;

pub(super) fn completions(shell: Shell, console: &Console) -> Result<u8, Failure> {
    // The generator panics if a write fails, as it does on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut help::command(console.language), "huarong", &mut script);
    if shell == Shell::PowerShell {
        // PowerShell decodes a script by the code page. Every word that is not ASCII stands in single quotes.
        let escape = |unit| format!("' + [char]0x{unit:04x} + '");
        script =
            escape_beyond_ascii(&String::from_utf8_lossy(&script), escape).replace(" + '' + ", " + ").into();
    }
    console.write(script)?;
    Ok(0)
}

/// Adds a section for each command under `parent`, so that one page holds them all.
fn describe_commands(parent: &clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands() {
        if command.has_subcommands() {
            describe_commands(command, page)?;
            continue;
        }
        let mut heading = Roff::new();
        heading.control("SH", command.get_bin_name());
        heading.text([roman(command.get_about().map(ToString::to_string).unwrap_or_default())]);
        heading.to_writer(page)?;

        // The options that every command takes are listed once, at the top.
        let own = |argument: clap::Arg| {
            let is_shared = argument.is_global_set() || argument.get_id() == "help";
            if is_shared { argument.hide(true) } else { argument }
        };
        let mut options = Vec::new();
        Man::new(command.clone().mut_args(own)).render_options_section(&mut options)?;
        page.write_all(String::from_utf8_lossy(&options).replace("\n.SH ", "\n.SS ").as_bytes())?;
    }
    Ok(())
}

pub(super) fn man(console: &Console) -> Result<u8, Failure> {
    let mut command = help::command(console.language);
    let mut page = Vec::new();
    command.build();
    let top = Man::new(command.clone());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    top.render_options_section(&mut page)?;
    describe_commands(&command, &mut page)?;
    console.write(page)?;
    Ok(0)
}
