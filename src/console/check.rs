//! `holotable check`: reads a pack as `/campaign pack` would.

use std::{fs, path::Path};

use anyhow::{Context, Result, anyhow, ensure};

use crate::{
    catalog::{LARGEST_PACK, Library, system_of},
    game::transfer::{self, TransferRefusal},
    view,
};

pub fn check(path: &Path) -> Result<()> {
    let name = path.display();
    let size = fs::metadata(path).with_context(|| format!("cannot read {name}"))?.len();
    let words = |markup: String| anyhow!("{name}: {}", markup.replace('\\', ""));
    let refused = |refusal| words(view::refusal(&refusal).content);
    ensure!(size <= LARGEST_PACK as u64, refused(TransferRefusal::TooLarge(LARGEST_PACK).into()));
    let text = transfer::decode(&fs::read(path).with_context(|| format!("cannot read {name}"))?)
        .map_err(refused)?;
    let contents =
        Library::built_in(system_of(&text).map(|(system, _)| system).unwrap_or_default())
            .add_pack(&text)
            .map_err(|error| words(view::pack_error(&error)))?;
    ensure!(!contents.is_empty(), refused(TransferRefusal::EmptyPack.into()));
    println!("{}", view::pack_contents(&contents));
    Ok(())
}
