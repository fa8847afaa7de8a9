//! The games that a campaign can play, and the little that all of their sheets can do.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::{coldlancer, d6, d20, simple::Vitals};

const ONE_GAME: &str = "every sheet in a campaign is of the campaign's game";

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, EnumIter, IntoStaticStr, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase", try_from = "String")]
#[strum(serialize_all = "lowercase")]
pub enum System {
    #[default]
    D6,
    D20,
    Coldlancer,
}

/// Packs are written by hand, so any letter case will do.
impl TryFrom<String> for System {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::iter().find(|system| name.eq_ignore_ascii_case(system.into())).ok_or_else(|| {
            let known: Vec<&str> = Self::iter().map(Into::into).collect();
            format!("unknown game `{name}`, expected one of {}", known.join(", "))
        })
    }
}

/// An action is matched to its game once, after which that game's code asks for its own kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sheet {
    D6(d6::Sheet),
    D20(d20::Sheet),
    Coldlancer(coldlancer::Sheet),
}

macro_rules! games {
    ($($variant:ident: $game:ident, $game_mut:ident;)*) => {$(
        impl Sheet {
            pub fn $game(&self) -> &$game::Sheet {
                let Self::$variant(sheet) = self else { unreachable!("{ONE_GAME}") };
                sheet
            }

            pub fn $game_mut(&mut self) -> &mut $game::Sheet {
                let Self::$variant(sheet) = self else { unreachable!("{ONE_GAME}") };
                sheet
            }
        }

        impl From<$game::Sheet> for Sheet {
            fn from(sheet: $game::Sheet) -> Self {
                Self::$variant(sheet)
            }
        }
    )*};
}

games! {
    D6: d6, d6_mut;
    D20: d20, d20_mut;
    Coldlancer: coldlancer, coldlancer_mut;
}

impl Sheet {
    pub fn system(&self) -> System {
        match self {
            Self::D6(_) => System::D6,
            Self::D20(_) => System::D20,
            Self::Coldlancer(_) => System::Coldlancer,
        }
    }

    pub fn vitals(&self) -> &Vitals {
        match self {
            Self::D6(_) => unreachable!("{ONE_GAME}"),
            Self::D20(sheet) => &sheet.vitals,
            Self::Coldlancer(sheet) => &sheet.vitals,
        }
    }

    pub fn vitals_mut(&mut self) -> &mut Vitals {
        match self {
            Self::D6(_) => unreachable!("{ONE_GAME}"),
            Self::D20(sheet) => &mut sheet.vitals,
            Self::Coldlancer(sheet) => &mut sheet.vitals,
        }
    }

    pub fn can_act(&self) -> bool {
        match self {
            Self::D6(sheet) => sheet.condition.can_act(),
            _ => self.vitals().can_act(),
        }
    }

    /// Whether an NPC in this state is done with when a fight ends.
    pub fn is_finished(&self) -> bool {
        match self {
            Self::D6(sheet) => sheet.condition.level() == d6::WoundLevel::Dead,
            _ => !self.vitals().can_act(),
        }
    }

    pub fn is_dying(&self) -> bool {
        matches!(self, Self::D6(sheet) if sheet.rounds_dying().is_some())
    }

    /// Whether a fight that opens around them takes them in.
    pub fn is_at_hand(&self) -> bool {
        !self.is_finished() && !matches!(self, Self::D6(sheet) if sheet.is_in_bacta())
    }

    pub fn end_fight(&mut self) {
        match self {
            Self::D6(sheet) => sheet.end_fight(),
            _ => self.vitals_mut().has_acted = false,
        }
    }
}
