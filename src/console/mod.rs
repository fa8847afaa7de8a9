//! `holotable play`: the real bot at a table in the terminal, against a Discord on loopback.

mod check;
mod command_line;
mod discord;
mod line;
mod markup;
mod reference;
mod screen;
mod table;
mod terminal;

pub use check::check;
pub use reference::print_reference;

use std::{
    fs::File,
    io::{self, BufRead, BufReader, IsTerminal, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use tokio::runtime::Runtime;

use table::Table;

pub fn play(runtime: &Runtime, database: Option<PathBuf>, script: Option<&Path>) -> Result<()> {
    let script = script
        .map(|path| File::open(path).with_context(|| format!("cannot read {}", path.display())));
    let script = script.transpose()?;
    let scratch = tempfile::tempdir()?;
    let mut table =
        runtime.block_on(Table::set(database.unwrap_or_else(|| scratch.path().join("play.db"))))?;
    let played = match script {
        Some(script) => run_script(runtime, &mut table, BufReader::new(script)),
        None if io::stdin().is_terminal() => terminal::run(runtime, &mut table),
        None => run_script(runtime, &mut table, io::stdin().lock()),
    };
    played.and(runtime.block_on(table.stop_bot()))
}

fn run_script(runtime: &Runtime, table: &mut Table, script: impl BufRead) -> Result<()> {
    let mut out = io::stdout();
    for (line, number) in script.lines().zip(1..) {
        let line = line.with_context(|| format!("line {number}"))?;
        let line = line.trim_start_matches('\u{feff}');
        if line.trim().is_empty() {
            continue;
        }
        writeln!(out, "» {line}")?;
        let done = runtime.block_on(table.carry_out(line, number));
        write!(out, "{}", table.screen(false))?;
        done.with_context(|| format!("line {number}"))?;
        table.check_loads()?;
    }
    table.check_all_loads_used()
}
