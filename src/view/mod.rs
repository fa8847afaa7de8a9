//! Events, refusals and sights, put into words that fit Discord's limits.

mod account;
mod character;
mod chart;
mod coldlancer;
mod d20;
mod d6;
mod dice;
mod events;
pub mod help;
mod inbox;
pub mod log;
mod message;
mod plans;
mod press;
pub mod privacy;
mod refusals;
mod report;
mod sights;
mod simple;
mod solo;
#[cfg(test)]
mod tests;
mod text;
pub mod tracker;
mod transfer;

pub use d6::sheet::starting_skills_form;
pub use inbox::notices;
pub use message::{Button, File, Form, Menu, Message, Speech, Style};
pub use press::{Press, Verb};
pub use refusals::{fault, refusal};
pub use report::{Report, posted, report};
pub use sights::{sight, suggestion};
pub use transfer::{
    amend_form, contents as pack_contents, exported_campaign, pack_error, paste_form,
};
