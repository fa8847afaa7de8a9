//! The skills that one user rolled last, which their menu offers first. Undo and exports pass it by.

use std::sync::Arc;

use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

use super::Campaign;
use crate::engine::Game;
use crate::ids::UserId;

const SKILLS_KEPT: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recent {
    pub user: UserId,
    /// The latest to join them is first.
    pub skills: Vec<String>,
}

impl<G: Game> Campaign<G> {
    pub fn recent_skills(&self, user: UserId) -> &[String] {
        self.recents.get(&user).map_or(&[], |recent| &recent.skills)
    }

    /// One that is there already keeps its place, so that most rolls write nothing.
    pub fn note_skill(&mut self, user: UserId, skill: &str) {
        let earlier = self.recent_skills(user).iter().map(String::as_str);
        if !earlier.clone().contains(&skill) {
            let skills = chain!([skill], earlier).take(SKILLS_KEPT).map(str::to_owned).collect();
            self.recents.insert(user, Arc::new(Recent { user, skills }));
        }
    }
}
