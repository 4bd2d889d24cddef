//! Parses the arguments, with help and errors in the user's language.

use std::error::Error as _;

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches};
use huarong::wording::{error, excerpt};
use huarong::{Error, Language};

use super::command::{Arguments, Command};
use super::console::{Console, Failure};

/// The help for `name` under `parents`: a family may word an option its own way.
fn help_for(name: &str, parents: &[String], language: Language) -> &'static str {
    let keys =
        parents.iter().rev().map(|parent| format!("help.{parent}.{name}")).chain([format!("help.{name}")]);
    keys.into_iter().find_map(|key| language.template(&key)).unwrap_or_default()
}

fn localize(command: clap::Command, parents: &[String], language: Language) -> clap::Command {
    let name = command.get_name().to_owned();
    let path = [parents, std::slice::from_ref(&name)].concat();
    let heading = |name: &str| help_for(name, &["heading".to_owned()], language);
    let usage = console::style(format!("{}:", heading("usage"))).bold().underlined().force_styling(true);
    let describe = |argument: Arg| {
        let group = argument.get_help_heading().unwrap_or(if argument.is_positional() {
            "arguments"
        } else {
            "options"
        });
        let group = heading(group);
        let help = help_for(argument.get_id().as_str(), &path, language);
        argument.help(help).help_heading(group)
    };
    let examples = language.template(&format!("examples.{}", path.join(".")));
    command
        .about(
            language.template(&format!("help.command.{name}")).unwrap_or(help_for(&name, parents, language)),
        )
        .after_help(examples.unwrap_or_default())
        .help_template(format!("{{about-with-newline}}\n{usage} {{usage}}\n\n{{all-args}}{{after-help}}"))
        .subcommand_help_heading(heading("commands"))
        .disable_help_subcommand(true)
        .disable_help_flag(true)
        .arg(
            Arg::new("help")
                .short('h')
                .long("help")
                .action(ArgAction::Help)
                .help_heading(None)
                .display_order(102),
        )
        .mut_args(describe)
        .mut_subcommands(|subcommand| localize(subcommand, &path, language))
}

/// The whole command line, described in `language`.
pub(super) fn command(language: Language) -> clap::Command {
    let version =
        Arg::new("version").short('V').long("version").action(ArgAction::Version).display_order(103);
    localize(Arguments::command().disable_version_flag(true).arg(version), &[], language)
}

fn has_option(command: &clap::Command, name: &str) -> bool {
    command.get_arguments().any(|argument| argument.get_long() == Some(name))
        || command.get_subcommands().any(|inner| has_option(inner, name))
}

/// The refusal of an option that one family has, if the user named another.
fn other_familys_option(word: &str, console: &Console) -> Option<Error> {
    let option = word.strip_prefix("--")?;
    let top = Arguments::command();
    let mut owners = top.get_subcommands().filter(|command| has_option(command, option));
    let (Some(owner), None) = (owners.next(), owners.next()) else { return None };
    let family = console.language.template(&format!("family.{}", owner.get_name()))?;
    let is_named = console.arguments.iter().any(|word| word == owner.get_name());
    (!is_named).then(|| error!(BadOption, "option.other-family", option = option, family = family))
}

fn refusal(error: &clap::Error, console: &Console) -> Error {
    let context = |kind| error.get(kind).map(|value| excerpt(&value.to_string())).unwrap_or_default();
    let option = context(ContextKind::InvalidArg);
    let value = context(ContextKind::InvalidValue);
    if let Some(own) = error.source().and_then(|source| source.downcast_ref::<Error>()) {
        return own.clone();
    }
    match error.kind() {
        ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand => {
            let word = option + &context(ContextKind::InvalidSubcommand);
            let nearest = context(ContextKind::SuggestedArg) + &context(ContextKind::SuggestedSubcommand);
            let key = if nearest.is_empty() { "usage.unknown" } else { "usage.misspelt" };
            other_familys_option(&word, console)
                .unwrap_or_else(|| error!(BadOption, key, word = word, nearest = nearest))
        }
        ErrorKind::InvalidValue if value.is_empty() => {
            error!(BadOption, "usage.needs-value", option = option)
        }
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            error!(BadOption, "usage.bad-value", option = option, value = value)
        }
        ErrorKind::MissingRequiredArgument => error!(BadOption, "usage.missing", option = option),
        ErrorKind::ArgumentConflict => {
            error!(BadOption, "usage.conflict", option = option, other = context(ContextKind::PriorArg))
        }
        ErrorKind::InvalidUtf8 => error!(BadOption, "usage.not-text"),
        _ => error!(BadOption, "usage.needs-command"),
    }
}

/// The command to run, or none if the help or version was all that was asked for.
pub(super) fn parse(console: &Console) -> Result<Option<Command>, Failure> {
    match command(console.language)
        .try_get_matches_from(&console.arguments)
        .and_then(|matches| Arguments::from_arg_matches(&matches))
    {
        Ok(arguments) => Ok(Some(arguments.command.unwrap_or(Command::Serve(Default::default())))),
        Err(error) if !error.use_stderr() => Ok(error.print().map(|()| None)?),
        Err(error) => {
            if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand && !console.json {
                error.print()?;
            }
            Err(refusal(&error, console).into())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_described(command: &clap::Command) {
        let name = command.get_name();
        assert_ne!(command.get_about().unwrap().to_string(), "", "{name}");
        for argument in command.get_arguments() {
            assert_ne!(argument.get_help().unwrap().to_string(), "", "{name} {}", argument.get_id());
        }
        command.get_subcommands().for_each(assert_described);
    }

    #[test]
    fn every_command_and_option_has_help_in_both_languages() {
        for &language in Language::ALL {
            command(language).debug_assert();
            assert_described(&command(language));
        }
    }
}
