//! A folder uses only those below it, and the lower ones know nothing of the outside world.

use std::{
    fs,
    path::{Path, PathBuf},
};

use regex::Regex;

/// From the bottom up. Folders that share a row may not use each other.
const LAYERS: [&[&str]; 8] = [
    &["rules"],
    &["catalog"],
    &["game"],
    &["view", "store"],
    &["runner"],
    &["config"],
    &["bot"],
    &["console"],
];

/// Each with the only folders that may name it.
const CONFINED: [(&str, &[&str]); 5] = [
    ("sqlx", &["store"]),
    ("serenity::|poise::", &["bot"]),
    (r"tokio|async fn", &["store", "runner", "bot", "console"]),
    ("SystemTime|Instant::", &["runner", "bot", "console"]),
    (r"\bfs::|\benv::", &["store", "config", "console"]),
];

fn sources(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => {
            vec![path.with_extension("rs")].into_iter().filter(|file| file.exists()).collect()
        }
    }
}

#[test]
fn each_folder_keeps_to_its_place() {
    let src = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    // A path's first segment, after `crate::` or as an item of `use crate::{…}`.
    let first_segment = Regex::new(r"(?m)(?:crate::\{?|^    |\}, )(\w+)::").unwrap();
    let crate_paths = Regex::new(r"use crate::[^;]+;|crate::\w+::").unwrap();
    for (height, row) in LAYERS.iter().enumerate() {
        for folder in *row {
            let files = sources(&src.join(folder));
            assert!(!files.is_empty(), "{folder} has no source");
            for file in files {
                let code = fs::read_to_string(&file).unwrap();
                let used = crate_paths
                    .find_iter(&code)
                    .flat_map(|path| first_segment.captures_iter(path.as_str()));
                for used in used.map(|found| found[1].to_owned()).filter(|used| used != folder) {
                    let is_above = LAYERS[height..].iter().any(|row| row.contains(&used.as_str()));
                    assert!(!is_above, "{} uses {used}", file.display());
                }
                for (pattern, _) in CONFINED.iter().filter(|(_, allowed)| !allowed.contains(folder))
                {
                    assert!(
                        !Regex::new(pattern).unwrap().is_match(&code),
                        "{} uses {pattern}",
                        file.display()
                    );
                }
            }
        }
    }
    assert!(!src.join("lib.rs").exists(), "the crate exports no API");
}
