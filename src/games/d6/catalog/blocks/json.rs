//! A sheet saved as JSON becomes the lines that it would have printed.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::error::BlockError;
use super::foundry;

/// `None` for text that is not JSON. The parser refuses nesting deeper than 128.
pub fn flattened(text: &str) -> Result<Option<String>, BlockError> {
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\u{FEFF}`".contains(c));
    let text = text.strip_prefix("json").unwrap_or(text).trim_start();
    if !text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"')) {
        return Ok(None);
    }
    let sheet: Value =
        serde_json::from_str(text).map_err(|error| BlockError::BrokenJson(error.line()))?;
    Ok(foundry::block(&sheet).or_else(|| Some(lines(&sheet))))
}

fn lines(value: &Value) -> String {
    match value {
        Value::Object(fields) => {
            fields.iter().filter_map(|(key, value)| field(key, value, fields)).join("\n")
        }
        Value::Array(entries) => entries.iter().map(entry).join("\n"),
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

/// Dice and pips are often kept apart, as `strength` and `strength_pips`.
fn field(key: &str, value: &Value, fields: &Map<String, Value>) -> Option<String> {
    let number = |value: &Value| lines(value).parse::<u8>().ok();
    let pips =
        ["_pips", "_pip", "pips", "pip"].iter().find_map(|end| fields.get(&format!("{key}{end}")));
    let (label, text) = (key.replace('_', " "), lines(value));
    let code =
        number(value).zip(pips).or_else(|| Some((number(value.get("dice")?)?, &value["pips"])));
    match code {
        _ if text.is_empty() || key.ends_with("pips") || key.ends_with("pip") => None,
        Some((dice, pips)) => Some(format!("{label} {dice}D+{}", number(pips).unwrap_or(0))),
        _ if value.get("name").is_some() => Some(format!("{label}:\n{}", entry(value))),
        _ if value.is_object() || text.contains(['\n', '|']) => Some(format!("{label}:\n{text}")),
        _ => Some(format!("{label}: {text}")),
    }
}

/// A named thing in a list has its other fields in brackets.
fn entry(value: &Value) -> String {
    let Some((fields, name)) = value.as_object().zip(value["name"].as_str()) else {
        return lines(value);
    };
    let details = fields.iter().filter(|(key, _)| *key != "name");
    let details = details.map(|(key, value)| (key.replace('_', " "), lines(value))).collect_vec();
    match &details[..] {
        [(key, code)] if key != "damage" => format!("{name} {code}"),
        all => format!("{name} ({})", all.iter().map(|(k, v)| format!("{k}: {v}")).join(", ")),
    }
}
