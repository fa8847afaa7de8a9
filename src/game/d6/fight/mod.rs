//! What fighters set out to do, and the steps that play it out.

mod absorbing;
mod attack;
mod auto;
mod blasts;
mod chases;
mod declaring;
mod dogfight;
mod lightsabers;
mod manoeuvres;
mod pleas;
mod questions;
mod reactions;
mod rounds;
mod segments;
mod steps;
mod strikes;
mod weapons;
mod wounds;

pub use declaring::intended;
pub use dogfight::bearings;
pub use manoeuvres::Manoeuvre;
pub use questions::inquiry;
pub use weapons::FISTS;
