//! The d20 game: a twenty-sided die and a bonus, against a DC or a defence.

mod checks;
pub mod creation;
mod sheet;

pub use checks::{Check, DIE, LEAST_DAMAGE, Task, is_automatic};
pub use sheet::{Ability, Figure, Power, Sheet, Skill};
