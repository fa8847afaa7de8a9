//! Everything that is remembered between commands.

mod act;
mod attendance;
mod campaign;
mod character;
mod crews;
mod document;
mod draft;
mod fight;
mod guild;
mod ids;
mod orders;
mod packs;
mod proposal;
mod pursuit;
mod settings;
mod ship;
mod solo;
mod timer;
mod turn;

pub use act::{
    Act, Aim, Intent, Invocation, Jump, Plan, Shielding, Source, Stunt, Task, Victim, brace,
};
pub use attendance::Attendance;
pub use campaign::{Campaign, Contradiction};
pub use character::{Character, ENEMY, Group, NEUTRAL, PLAYERS};
pub use document::{DOCUMENT_VERSION, Document, Image, Key, Stamped};
pub use draft::*;
pub use fight::*;
pub use guild::{Guild, Place, Problem};
pub use ids::*;
pub use orders::{ForceOrder, Orders, ReactOrder, StandingOrders};
pub use packs::*;
pub use proposal::{Deal, Goods, Proposal, Proposed};
pub use pursuit::{Chase, Ending, Pair, Runner};
pub use settings::{Deadline, Gm, NpcDice, Pace, Settings};
pub use ship::{Doom, Exit, Post, Ship, Sortie, Station};
pub use solo::*;
pub use timer::Timer;
pub use turn::{Arm, Turn};
