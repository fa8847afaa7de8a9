//! The console at a keyboard: a prompt, history, colour and Tab completion.

use std::cell::RefCell;
use std::env;
use std::io::{self, IsTerminal};

use anyhow::Result;
use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Editor, Helper};
use tokio::runtime::Runtime;

use super::command_line::{Spec, Typed, descend};
use super::line::{self, WORDS};
use super::session::Session;

const WELCOME: &str = "\
This is Holotable at a table of your own. You are the GM. For a first fight, type:

  /character new Shamus template:Smuggler
  /npc add stormtrooper
  /attack stormtrooper

Tab completes, !press LABEL presses a button, !help has the rest, and Ctrl-D leaves.
";

struct Assistant<'a> {
    runtime: &'a Runtime,
    session: RefCell<&'a mut Session>,
}

pub fn run(runtime: &Runtime, session: &mut Session) -> Result<()> {
    let colour = io::stdout().is_terminal() && env::var_os("NO_COLOR").is_none();
    let config =
        Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
    let assistant = Assistant { runtime, session: RefCell::new(session) };
    let mut editor = Editor::with_config(config)?;
    editor.set_helper(Some(&assistant));
    println!("{WELCOME}");
    for number in 1.. {
        let prompt = assistant.session.borrow().prompt();
        let line = match editor.readline(&prompt) {
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            line => line?,
        };
        let mut session = assistant.session.borrow_mut();
        let done =
            runtime.block_on(session.carry_out(&line, number)).and_then(|()| session.check_loads());
        print!("{}", session.screen(colour));
        if let Err(error) = done {
            println!("  ✗ {error:#}");
        }
    }
    Ok(())
}

impl Completer for &Assistant<'_> {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        cursor: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let (_, typed) = line::speaker(&line[..cursor]);
        let (replaced, candidates) = self.candidates(typed);
        Ok((cursor - replaced, candidates))
    }
}

impl Assistant<'_> {
    /// How many bytes at the end of `typed` the candidates would replace, and the candidates.
    fn candidates(&self, typed: &str) -> (usize, Vec<Pair>) {
        let mut session = self.session.borrow_mut();
        let word = typed.rsplit(' ').next().unwrap_or_default();
        if let Some(label) = typed.strip_prefix("!press ") {
            return starting_with(label, session.button_labels());
        } else if typed.starts_with('!') {
            return starting_with(typed, WORDS.split_whitespace().map(|word| format!("{word} ")));
        }
        let commands = session.commands();
        let named = |specs: &[Spec], before: &str| {
            specs.iter().map(|spec| format!("{before}{} ", spec.name)).collect::<Vec<_>>()
        };
        match descend(&typed[..typed.len() - word.len()], &commands).0.last() {
            None => return starting_with(word, named(&commands, "/")),
            Some(parent) if parent.has_subcommands() => {
                return starting_with(word, named(&parent.options, ""));
            }
            Some(_) => {}
        }
        let Ok(command) = Typed::read(typed, &commands) else { return (0, Vec::new()) };
        let is_unused =
            |option: &&Spec| command.values.iter().all(|(used, _)| used.name != option.name);
        let unused = command.leaf().options.iter().filter(is_unused);
        let options = starting_with(word, unused.map(|option| format!("{}:", option.name)));
        let command = command.focused();
        match command.values.last() {
            // A word after a finished value may begin the next option.
            Some(&(_, value))
                if !options.1.is_empty()
                    && (value.len() > word.len() || !typed.ends_with(value)) =>
            {
                options
            }
            Some(&(option, value)) if option.autocomplete => {
                let offered =
                    self.runtime.block_on(session.autocomplete(&command)).unwrap_or_default();
                let pairs =
                    offered.into_iter().map(|(display, replacement)| Pair { display, replacement });
                (typed.len() - typed.rfind(value).unwrap_or(typed.len()), pairs.collect())
            }
            Some(&(option, value)) if typed.ends_with(value) => {
                starting_with(value, option.fixed_values().into_iter().map(str::to_owned))
            }
            _ => options,
        }
    }
}

fn starting_with(typed: &str, all: impl IntoIterator<Item = String>) -> (usize, Vec<Pair>) {
    let fitting =
        all.into_iter().filter(|one| one.to_lowercase().starts_with(&typed.to_lowercase()));
    let pairs = fitting.map(|one| Pair { display: one.trim_end().to_owned(), replacement: one });
    (typed.len(), pairs.collect())
}

impl Hinter for &Assistant<'_> {
    type Hint = String;
}

impl Highlighter for &Assistant<'_> {}

impl Validator for &Assistant<'_> {}

impl Helper for &Assistant<'_> {}
