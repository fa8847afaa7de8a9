//! Who makes a `/roll` and who hears of it, in every game, and its `Roll again`.

use std::fmt;

use itertools::Itertools;

use super::commands::{Check, Rolling};
use super::request::Pressed;
use crate::engine::buttons::{ButtonVerb, read};
use crate::engine::view::{Members, ids};
use crate::engine::{Audience, Game, Refusal, Tx, View};
use crate::ids::CharacterId;
use crate::text::Style;
use crate::text::message::{LONGEST_ID, length};

const SECRET: &str = "s";
const RUSHED: &str = "r";

/// The id holds the whole check, so that a roll need not be stored. Ids outlive releases.
struct RollAgain(Check);

/// `None` stands for a caller who has no character.
pub fn of<G: Game>(view: View<G>, check: &Check) -> Result<Vec<Option<CharacterId>>, Refusal> {
    let earlier = check.again_for.iter().filter_map(|&id| view.by_id(id).ok());
    let earlier = earlier.filter(|one| view.controls(one)).collect_vec();
    let rollers = match () {
        () if !earlier.is_empty() => Ok(earlier),
        () if view.is_gm() && !check.again_for.is_empty() => Err(Refusal::Stale),
        () => view.controlled(check.actor.as_deref(), Members::Able),
    };
    match rollers {
        Err(Refusal::NoCharacter) => Ok(vec![None]),
        rollers => Ok(ids(rollers?).into_iter().map(Some).collect()),
    }
}

pub fn audience<G: Game>(tx: &Tx<G>, check: &Check, roller: Option<CharacterId>) -> Audience {
    let open = tx.witnesses_of(roller);
    if check.secret && open != Audience::Gms { Audience::Caller } else { open }
}

/// The channel's button names only those whose rolls the channel has seen.
pub fn offer_again<G: Game>(tx: &mut Tx<G>, check: &Check, rollers: &[Option<CharacterId>]) {
    let channel = Audience::Channel(tx.output_channel);
    let (mut public, private): (Vec<_>, Vec<_>) =
        rollers.iter().copied().partition(|&roller| audience(tx, check, roller) == channel);
    // Anyone can read an id, and it would tell the dice.
    if public.iter().flatten().any(|&id| tx.hides_dice(id)) {
        public.clear();
    }
    for (to, rollers) in [(channel, public), (Audience::Caller, private)] {
        let again_for = rollers.iter().flatten().copied().collect();
        let whole = Check { again_for, ..check.clone() };
        let button = [whole.clone(), Check { note: None, ..whole }]
            .into_iter()
            .map(|check| RollAgain(check).button(tx.campaign.id, "Roll again", Style::Plain))
            .find(|button| length(&button.id) <= LONGEST_ID);
        if let Some(button) = button.filter(|_| !rollers.is_empty()) {
            tx.offer(to, button);
        }
    }
}

pub fn pressed(parts: &[&str]) -> Option<Pressed> {
    let ["again", who, switches, actions, difficulty, modifier, dice, ref note @ ..] = *parts
    else {
        return None;
    };
    let given = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    Some(Pressed::act(Rolling::Check(Check {
        dice: dice.to_owned(),
        difficulty: given(difficulty),
        modifier: given(modifier),
        actions: given(actions).map(|actions| actions.parse()).transpose().ok()?,
        actor: None,
        again_for: who.split_terminator('.').map(read).collect::<Option<_>>()?,
        secret: switches.contains(SECRET),
        rushed: switches.contains(RUSHED),
        note: given(&note.join(":")),
    })))
}

impl ButtonVerb for RollAgain {}

impl fmt::Display for RollAgain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Check { dice, difficulty, modifier, actions, again_for, secret, rushed, note, .. } =
            &self.0;
        // A colon can only be in a name here, and names are matched without their punctuation.
        let [difficulty, modifier, dice] = [difficulty.as_ref(), modifier.as_ref(), Some(dice)]
            .map(|text| text.map(|text| text.replace(':', " ")).unwrap_or_default());
        write!(
            f,
            "again:{}:{}{}:{}:{difficulty}:{modifier}:{dice}:{}",
            again_for.iter().format("."),
            if *secret { SECRET } else { "" },
            if *rushed { RUSHED } else { "" },
            actions.iter().format(""),
            note.as_deref().unwrap_or_default(),
        )
    }
}
