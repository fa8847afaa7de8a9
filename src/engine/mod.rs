//! What every game has: campaigns, characters, fights, deadlines, secrecy and undo. It does no I/O,
//! and knows a game only as a [`Game`].

pub mod action;
pub mod buttons;
pub mod campaigns;
pub mod characters;
pub mod collective;
pub mod content;
pub mod encounters;
pub mod event;
pub mod fight;
pub mod game;
pub mod history;
pub mod limits;
pub mod map;
pub mod naming;
pub mod npcs;
pub mod options;
pub mod play;
pub mod privacy;
pub mod query;
pub mod reading;
pub mod refusal;
pub mod secrecy;
pub mod ships;
pub mod speech;
pub mod state;
pub mod stored;
pub mod suggest;
pub mod tap;
pub mod transfer;
pub mod tx;
pub mod view;
pub mod words;

pub use event::{Announcement, Audience, Event};
pub use game::Game;
pub use play::Played;
pub use refusal::{Outcome, Refusal};
pub use state::{Campaign, Character, Fight, Settings, Ship};
pub use tx::Tx;
pub use view::View;
