//! Files that a user attaches, served to the bot from the stand-in's own address.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use axum::extract::{self, State};
use axum::http::StatusCode;
use serde_json::{Value, json};

use super::Discord;

#[derive(Default)]
pub struct Uploads {
    pub(super) base: String,
    paths: Vec<PathBuf>,
}

impl Uploads {
    /// The attachment as an interaction describes it.
    pub fn attach(&mut self, path: &Path) -> Result<Value> {
        let file = path.metadata().ok().filter(|file| file.is_file());
        let size = file.with_context(|| format!("there is no file {}", path.display()))?.len();
        self.paths.push(path.to_owned());
        let id = self.paths.len();
        let url = format!("{}/attachments/{id}", self.base);
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(
            json!({"id": id.to_string(), "filename": name, "size": size.min(u32::MAX.into()), "url": url, "proxy_url": url}),
        )
    }
}

pub async fn download(
    State(discord): State<Discord>,
    extract::Path(id): extract::Path<usize>,
) -> Result<Vec<u8>, StatusCode> {
    let path = discord.world().directory.uploads.paths.get(id.wrapping_sub(1)).cloned();
    tokio::fs::read(path.ok_or(StatusCode::NOT_FOUND)?).await.map_err(|_| StatusCode::NOT_FOUND)
}
