//! The operator's settings: a TOML file, overridden by the environment.

use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::{env, fs};

use anyhow::{Context, Result, anyhow, bail};
use serde::Deserialize;
use strum::EnumString;

use crate::store::Shards;

const DEFAULT_FILE: &str = "config.toml";
const DEFAULT_DATABASE: &str = "holotable.db";
const BACKSLASHES: &str =
    r"write a path with backslashes in single quotes, as in 'C:\bot\holotable.db'";

pub struct Config {
    pub token: Token,
    pub database: PathBuf,
    /// An API proxy or a stand-in, without `/api/v10`.
    pub api_url: Option<String>,
    /// Where `/health` and `/metrics` are served.
    pub monitor_address: Option<SocketAddr>,
    pub log_format: LogFormat,
    /// Without them, this process runs as many as Discord suggests.
    pub shards: Option<Shards>,
}

#[derive(Clone, Copy, Default, EnumString)]
#[strum(ascii_case_insensitive)]
pub enum LogFormat {
    #[default]
    Text,
    Json,
}

impl FromStr for Shards {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (range, total) = text.split_once('/').ok_or(())?;
        let (first, last) = range.split_once(['-', '–']).unwrap_or((range, range));
        let [first, last, total] =
            [first, last, total].map(|number| number.trim().parse().map_err(drop));
        let shards = Self { first: first?, last: last?, total: total? };
        if shards.first <= shards.last && shards.last < shards.total { Ok(shards) } else { Err(()) }
    }
}

/// It has neither `Debug` nor `Display`, so that it cannot be logged by accident.
pub struct Token(String);

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    token: Option<String>,
    database: Option<PathBuf>,
    api_url: Option<String>,
    monitor_address: Option<String>,
    log_format: Option<String>,
    shards: Option<String>,
}

impl Token {
    pub fn new(token: &str) -> Self {
        Self(token.trim().trim_start_matches("Bot ").to_owned())
    }

    /// Only connecting needs one, so it is not checked when it is read.
    pub fn check(&self) -> Result<()> {
        let token = &self.0;
        if token.is_empty() {
            bail!(
                "there is no token; set DISCORD_TOKEN, or try `holotable play`, which needs none"
            );
        } else if !token.bytes().all(|byte| byte.is_ascii_graphic()) {
            bail!("the token has spaces or stray characters in it; copy it again");
        }
        Ok(())
    }

    pub fn expose(&self) -> &str {
        &self.0
    }
}

impl Config {
    /// A file that was named must exist. The default one need not.
    pub fn load(named: Option<&Path>) -> Result<Self> {
        let path = named.or(Some(Path::new(DEFAULT_FILE)).filter(|path| path.exists()));
        let file = path.map(read).transpose()?.unwrap_or_default();
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());

        let api_url = variable("HOLOTABLE_API_URL").or(file.api_url);
        if api_url
            .as_ref()
            .is_some_and(|url| !url.starts_with("http://") && !url.starts_with("https://"))
        {
            bail!("the API address must start with http:// or https://");
        }
        let database = variable("HOLOTABLE_DATABASE").map(PathBuf::from).or(file.database);
        Ok(Self {
            token: Token::new(&variable("DISCORD_TOKEN").or(file.token).unwrap_or_default()),
            database: database.unwrap_or_else(|| DEFAULT_DATABASE.into()),
            api_url,
            monitor_address: parsed(
                variable("HOLOTABLE_MONITOR_ADDRESS").or(file.monitor_address),
                "monitor_address must be an address and a port, such as 127.0.0.1:9090",
            )?,
            log_format: parsed(
                variable("HOLOTABLE_LOG_FORMAT").or(file.log_format),
                "log_format must be text or json",
            )?
            .unwrap_or_default(),
            shards: parsed(
                variable("HOLOTABLE_SHARDS").or(file.shards),
                "shards must be a range from 0 and a higher total, such as 0-3/8",
            )?,
        })
    }
}

fn parsed<T: FromStr>(text: Option<String>, rule: &'static str) -> Result<Option<T>> {
    text.map(|text| text.trim().parse().ok().context(rule)).transpose()
}

fn read(path: &Path) -> Result<File> {
    let text =
        fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    // The parser's own report would quote the line, which may be the token's.
    let file: File = toml::from_str(&text).map_err(|error| {
        let line = error.span().map_or(1, |span| text[..span.start].matches('\n').count() + 1);
        let has_backslash = text.lines().nth(line - 1).is_some_and(|line| line.contains('\\'));
        let advice = if has_backslash { format!("; {BACKSLASHES}") } else { String::new() };
        anyhow!("{}, line {line}: {}{advice}", path.display(), error.message().replace('\n', "; "))
    })?;
    let database = file.database.as_ref().map(|path| path.to_string_lossy());
    if database.is_some_and(|path| path.contains(char::is_control)) {
        bail!(
            "{}: `database` has a tab, a line break or the like in it; {BACKSLASHES}",
            path.display()
        );
    }
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shards_are_a_range_within_a_total() {
        assert_eq!("4 - 7 / 8".parse(), Ok(Shards { first: 4, last: 7, total: 8 }));
        assert_eq!("2/3".parse(), Ok(Shards { first: 2, last: 2, total: 3 }));
        assert!(
            ["0-8/8", "3-1/8", "0-3", "0/0", ""].iter().all(|text| text.parse::<Shards>().is_err())
        );
    }
}
