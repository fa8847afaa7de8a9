//! Discord's markdown as a reader sees it.

use std::sync::LazyLock;
use std::time::{Duration, SystemTime};

use anstyle::{AnsiColor, Style};
use regex::{Captures, Regex};

use super::discord::Directory;
use crate::ids::Time;
use crate::text::in_one_size;

static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?x) \\(?<escaped>[[:punct:]]) | `(?<code>[^`]+)` | (?<bold>\*\*) | ~~
        | <(?<sigil>@&|@|\#)(?<id>[0-9]+)> | <t:(?<time>[0-9]+):(?<form>[a-zA-Z])> | \[(?<label>[^\]]+)\]\(<(?<url>[^>]+)>\)";
    Regex::new(pattern).expect("a valid pattern")
});

pub struct Painter<'a> {
    pub directory: &'a Directory,
    pub now: Time,
    pub colour: bool,
    /// Whether buttons' ids are shown.
    pub ids: bool,
}

impl Painter<'_> {
    pub fn paint(&self, style: Style, text: &str) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_owned() }
    }

    pub fn render(&self, markdown: &str) -> String {
        let mut is_bold = false;
        let markdown = in_one_size(markdown);
        let rendered = MARKUP.replace_all(&markdown, |found: &Captures| {
            let part = |name| found.name(name).map(|part| part.as_str());
            if part("bold").is_some() && self.colour {
                is_bold = !is_bold;
                let bold = Style::new().bold();
                if is_bold { format!("{bold}") } else { format!("{bold:#}") }
            } else if let Some(code) = part("code") {
                self.paint(AnsiColor::Cyan.on_default(), code)
            } else if let Some((sigil, id)) = part("sigil").zip(part("id")) {
                let name = self.directory.name_of(id.parse().unwrap_or_default());
                self.paint(AnsiColor::Blue.on_default(), &format!("{}{name}", &sigil[..1]))
            } else if let Some((time, form)) = part("time").zip(part("form")) {
                self.time(time.parse().unwrap_or_default(), form)
            } else if let Some((label, url)) = part("label").zip(part("url")) {
                format!("{label}: {url}")
            } else {
                part("escaped").unwrap_or_default().to_owned()
            }
        });
        rendered.into_owned()
    }

    fn time(&self, seconds: u64, form: &str) -> String {
        if form != "R" {
            let time = humantime::format_rfc3339_seconds(
                SystemTime::UNIX_EPOCH + Duration::from_secs(seconds),
            );
            return format!("{} UTC", &time.to_string().replace('T', " ")[..16]);
        }
        let span =
            humantime::format_duration(Duration::from_secs(seconds.abs_diff(self.now.0) / 60 * 60));
        match seconds.abs_diff(self.now.0) {
            ..60 => "just now".to_owned(),
            _ if seconds > self.now.0 => format!("in {span}"),
            _ => format!("{span} ago"),
        }
    }
}
