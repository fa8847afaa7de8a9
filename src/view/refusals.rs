//! Each refusal names its cause, and says what to do next.

use super::{
    Button, Message, Press, Style, Verb, coldlancer,
    d6::{career, force, sheet, ships},
    simple,
    text::{self, Literal, count, echo, names},
};
use crate::{
    catalog::{
        d6::stats::HIGHEST_CODE,
        names::{Miss, NoMatch},
        notation::{LONGEST_NAME, LONGEST_STATS, StatsError},
    },
    game::{
        Refusal, Unimprovable, Which, d6::career::CareerRefusal, limits::CHANGES_KEPT,
        state::Contradiction,
    },
    rules::{
        System,
        d6::{
            ForceRefusal, MOST_SKILL_POINTS_A_ROLL, MoveRefusal, Occupation, Sheet, Trance,
            WoundLevel,
            creation::{self, CreationError},
            force::MOST_SPENDINGS,
        },
        dice::NotationError,
    },
};

const MOST_MATCHES_SHOWN: usize = 8;

pub fn refusal(refusal: &Refusal) -> Message {
    let button = match *refusal {
        Refusal::OutOfActions { plea: Some(_), .. } => {
            Some((Verb::Plead.of(Press::CHANNELS_CAMPAIGN), "Ask the GM"))
        }
        Refusal::UndoReachesBack(campaign, entry, _) => {
            Some((Verb::Undo(entry).of(campaign), "Undo that"))
        }
        Refusal::Career(CareerRefusal::JustEnded { campaign, adventure, award }) => {
            Some((Verb::EndAdventure(adventure, award).of(campaign), "End another"))
        }
        _ => None,
    };
    let button = button.map(|(press, label)| Button::new(press, label, Style::Plain));
    Message { buttons: button.into_iter().collect(), ..Message::text(words(refusal)) }
}

/// Our own failure. `reference` finds it in the operator's log.
pub fn fault(reference: u64) -> Message {
    Message::text(format!(
        "Something went wrong on my side, and nothing was changed. Try again; if it keeps \
         happening, give the bot’s host this reference: `{reference}`."
    ))
}

fn words(refusal: &Refusal) -> String {
    use Refusal::*;
    let l = |text: &'_ String| Literal(text).to_string();
    match refusal {
        UnknownCommand => "That command has changed since Discord last showed it to you. Type it afresh.".to_owned(),
        OutsideServer => "Games live in servers. Use this command in one of their channels.".to_owned(),
        Flooding => "You have many commands waiting, so this one was not played. Let them finish, and then try again.".to_owned(),
        TooSlow => "I was too slow to open the box. Try again.".to_owned(),
        Expired => "That waited too long to be played, so nothing was changed. Try again.".to_owned(),
        Unreadable => "This campaign’s stored data is damaged, so I have left it untouched. The bot’s host can find the fault with `holotable check`.".to_owned(),
        PlayedSince => "The campaign has been played since I asked, so nothing was deleted. `/campaign delete` asks again.".to_owned(),
        NoMatch(miss) => no_match(miss),
        Notation(error) => notation(error),
        Stats(error) => stats(error),
        PageTurned => "That page has turned. `/solo` shows where you are.".to_owned(),
        MidAdventure(name) => format!("You are in the middle of {}. `/solo` alone goes on with it, and `restart:True` gives it up.", l(name)),
        NoOddsOfDuel => "A duel is one opposed roll, with no hit to count. `/odds roll lightsaber` shows each side’s dice.".to_owned(),
        Transfer(why) => super::transfer::refusal(why),
        Over(cap) => format!("That is over the limit of {} {}.", cap.most, cap.of),
        Outside { option, least, most } => format!("`{option}` must be from {least} to {most}."),
        BadName => format!("A name needs a letter or a digit, and at most {LONGEST_NAME} characters."),
        NameTaken(name) => format!("The name {} is taken. Choose another.", echo(name)),
        BadRange(text) => format!("I can’t read {} as a range. Give point-blank, short, medium, long, or metres such as 8m.", echo(text)),
        BadDeadline(text) => format!("I can’t use {} as a deadline. Give a minute to 30 days, such as 48h, or `off`.", echo(text)),
        BadAddress(text) => format!("{} isn’t a web address. Paste a picture’s link, starting with https.", echo(text)),
        BadDamage(text) => format!("I can’t read {} as damage. Give a code such as 4D, `fall 10m`, `collision 50 kph`, or a hazard from the list.", echo(text)),
        Harmless => "That does no damage: falls hurt from 3 m, and collisions from 5 kph.".to_owned(),
        NeedsOne(example) => format!("That names several characters. Name just one, such as {}.", l(example)),
        NothingGiven => "Fill in at least one option to say what should change.".to_owned(),
        Inapplicable { option, to } => format!("`{option}` doesn’t apply to {}. Leave it out.", l(to)),

        NotInGame(system, Some(option)) => format!("This campaign plays {}, which has no `{option}`. Leave it out.", text::game(*system)),
        NotInGame(system, None) => format!("This campaign plays {}, which has no use for that command. `/help` says how it is played.", text::game(*system)),
        Simple(why) => simple::refusal(why),
        GmOnly => "Only a GM can do that. `/campaign gm` shows who they are.".to_owned(),
        GmOfOtherOnly(name) => format!("Only a GM of {} can bring it here. Ask one of them.", l(name)),
        NotYours(who) => format!("{} isn’t yours to play. Ask their player or a GM.", l(who)),
        NotAsked(who) => format!("That question is for {}. Only their player or a GM can answer.", names(who)),
        SecretSheet(who) => format!("Only a GM can see {}’s sheet. `/combat status` shows everyone’s condition.", l(who)),

        NoCharacter => "You have no active character here. Make one with `/character new`, or name one with `as` or `who`.".to_owned(),
        Creation(error) => creation(error),
        OnlySkills => "`skills` takes only die codes, such as `blaster 5D+1, dodge 4D`. Use `/character set` for points and gear.".to_owned(),
        NotAnNpc(who) => format!("{} is a player’s character. Use `/character` for them.", l(who)),
        NotAPlayer(who) => format!("{} is an NPC. Play them with `as`, or use `/npc remove`.", l(who)),
        Untrained { who, skill } => format!("{} has no dice in {}. `/character set` can add it.", l(who), l(skill)),
        Force(who, why) => force_point(&l(who), *why),
        Unsuitable(item) => format!("That can’t be done with {}. `/sheet` shows what it is.", l(item)),
        NotCarried { who, item } => format!("{} isn’t carrying {}. `/sheet` lists their gear, and `/gear add` adds to it.", l(who), echo(item)),
        CarriesFewer { who, item, count } => format!("{} has only {count} of {}. Give a lower `count`.", l(who), l(item)),
        NoOrneriness(who) => format!("{} has no orneriness code. Give `their_skill` one such as 3D, or a GM can add it with `/character set`.", l(who)),
        NotEquippable(item) => format!("Only weapons and armour are equipped. Carrying {} is enough.", l(item)),

        NoFight => "There is no fight in this channel. `/attack` or `/combat start` opens one.".to_owned(),
        FightOn => "This channel already has a fight. `/combat end` closes it, or start another in a thread.".to_owned(),
        NotInFight(who) => format!("{} isn’t in this fight. `/combat join` brings them in.", l(who)),
        Hidden(who) => format!("{} is hidden, and that would show them. `/npc reveal` does so first.", l(who)),
        AlreadyInFight(who) => format!("{} is already in this fight.", l(who)),
        InOtherFight(who, channel) => format!("{} is fighting in {}. Act there, or `/combat leave` that fight first.", l(who), text::channel(*channel)),
        Down(who, condition) if condition.emptiness().is_some() => format!("{} is in emptiness. `/force use emptiness` comes out of it.", l(who)),
        Down(who, condition) if condition.trance == Some(Trance::Hibernation) => format!("{} is hibernating. `/force drop` wakes them.", l(who)),
        Down(who, condition) => format!("{} is {} and can’t act. A GM can change that with `/wound`.", l(who), sheet::status(*condition)),
        TurnLost(who) => format!("{} was wounded this round, and can’t act until the next.", l(who)),
        OutOfActions { who, actions, left: 0, .. } => format!(
            "{} has used this round’s {}. The GM starts the next round with `/combat next`. For more in a round, give `actions` with the first.",
            l(who),
            if *actions == 1 { "action".to_owned() } else { count(*actions, "action") }
        ),
        OutOfActions { who, left, .. } => format!("{} has only {} left this round. Take fewer.", l(who), count(*left, "action")),
        ActionsFixed { who, actions } => format!("{} is already taking {} this round. Leave `actions` out.", l(who), count(*actions, "action")),
        MoreShotsThanActions => "Each shot is an action, so `actions` can’t be less than the shots. Raise it or leave it out.".to_owned(),
        OwnOpponent(who) => format!("{} can’t be on both sides of that. Name someone else.", l(who)),
        AlreadyDead(who) => format!("{} is already dead. Name someone else.", l(who)),
        OutOfRange { weapon, longest } => format!("That is beyond the {}’s long range of {longest} m. Get closer, or use another weapon.", l(weapon)),
        TooFarForMelee(who) => format!("{} can’t reach so far hand to hand. Once they have closed in, give `range:point-blank`.", l(who)),
        NeedsNoDeclaring(skill) => format!("There is no need to declare {}: it is a reaction, made when an attack comes, as your `/orders` say. `/declare nothing` leaves every die for it.", l(skill)),
        TakesLonger(skill) => format!("Using {} takes longer than a round. `/roll` it when the GM says that the time is up.", l(skill)),
        NeedsBand(weapon) => format!("The {} has no ranges in metres. Give `range` as point-blank, short, medium or long.", l(weapon)),
        NoStunSetting(weapon) => format!("There is no stun setting on {}. Leave `stun` out, or use a blaster.", l(weapon)),
        OnlyStuns(weapon) => format!("The {} can only stun. Leave `stun` out.", l(weapon)),

        NotADroid { who, weapon } => format!("The {} has no effect except on droids, and {} isn’t one. A GM can change that with `/npc set`.", l(weapon), l(who)),
        Move(who, MoveRefusal::Prone) => format!("{} is prone, and can only `crawl` or `stand`.", l(who)),
        Move(who, MoveRefusal::NotProne) => format!("{} is already standing.", l(who)),
        Move(who, MoveRefusal::StandsAndMoves) => format!("{} can’t both stand up and move in one round. Keep one for the next.", l(who)),
        Occupied(who, with) => format!("{} is spending this whole round {}, and can do nothing else in it.", l(who), occupation(*with)),
        NeedsWholeRound(who, with) => format!("{} takes a whole round, and {} is doing something else in this one.", text::capitalised(occupation(*with)), l(who)),
        NoneLeft { who, item } => format!("{} has no {} left for that. `/gear add` can supply one.", l(who), l(item)),
        Empty { who, weapon } => format!("{}’s {} has too few shots left. Use `/declare reload` first.", l(who), l(weapon)),
        AmmunitionOff => "This campaign doesn’t count ammunition. A GM turns that on in `/campaign settings`.".to_owned(),
        NothingToReload(who) => format!("{} has no weapon that needs reloading.", l(who)),
        NotReloadable(weapon) => format!("The {} can’t be reloaded. Use another weapon.", l(weapon)),

        NotDeclared => "In this fight actions happen at once, so there is nothing to ready or clear.".to_owned(),
        RoundInPlay => "This round is being played, and is waiting for an answer. `/combat status` shows whose.".to_owned(),
        AlreadyReady(who) => format!("{} is ready already. `/combat status` shows who isn’t.", l(who)),
        NothingDeclared(who) => format!("{} has declared nothing this round.", l(who)),
        NothingToAuto => "No NPC here has an attack to make that could hit. If the range is too long, `/combat set range:` changes it.".to_owned(),
        NothingToAsk => "You have not been refused an action here. Try the action first.".to_owned(),
        AlreadyAsked => "You have asked for that already. A GM answers with **Allow**.".to_owned(),
        NoDeadline => "This campaign has no deadline to pause. `/campaign settings deadline:` sets one.".to_owned(),

        NoCure { who, by, sheet } => format!("{by} can’t help {}, who is {}.", l(who), beyond_cure(sheet)),
        NoDayOfRest(who) => format!("{} gets one healing roll a day, from the day after the injury. A GM passes time with `/adventure day`.", l(who)),
        NotDrowning(who) => format!("{} isn’t drowning.", l(who)),

        Ship(why) => ships::refusals::words(why),
        Power(why) => {
            let (cause, advice) = force::refusal(why);
            format!("{cause}. {advice}").trim_end().to_owned()
        }
        Career(why) => career::refusal(why),

        Stale => "That button is out of date: the game has moved on. `/combat status` shows where things stand.".to_owned(),
        NothingAsked => "No question is waiting for that answer from you. `/combat status` shows who is awaited.".to_owned(),
        NothingToImprove => "There is no roll of yours here for a Skill Point to change. Roll first, with a point in hand.".to_owned(),
        Refusal::Unimprovable(who, why) => skill_point(&l(who), *why),
        ChangedSinceRoll => "It is too late for a Skill Point: someone in that roll has changed since.".to_owned(),
        NothingToKeep => "There are no just-retired NPCs to bring back. `/npc add` makes new ones.".to_owned(),
        NothingToUndo(Which::Numbered(entry)) => format!(
            "Entry {entry} can’t be undone: it changed nothing, is undone already, or is not among its channel’s last {CHANGES_KEPT} changes. See `/log`."
        ),
        NothingToUndo(Which::Entry(_)) => "That is undone already, or too old to undo.".to_owned(),
        NothingToUndo(_) => "There is nothing to undo in this channel.".to_owned(),
        UndoReachesBack(_, _, summary) => format!(
            "Nothing was undone. The last thing here was a speech, a plain roll or the like, which changes no sheet. The last change came before it:\n> {}",
            summary.as_deref().unwrap_or("`/log` shows it.")
        ),
        NotYourChange => "That isn’t your own last change, so only a GM can undo it.".to_owned(),
        RolledDice => "That change rolled dice, so only a GM can undo it.".to_owned(),
        BuiltOn => "Later play has built on that change, so only a GM can undo it.".to_owned(),
        ChangedSince(entry, Some(later)) => format!("Entry {later} has built on entry {entry}. Undo it first, with `/undo entry:{later}`."),
        ChangedSince(entry, None) => format!("A later entry removed what entry {entry} changed. Find it in `/log`, and undo it first."),
        Contradicts(why) => contradiction(why),
    }
}

fn skill_point(who: &str, why: Unimprovable) -> String {
    match why {
        Unimprovable::NoPoints => {
            format!("{who} has no Skill Points. The GM awards them at the end of an adventure.")
        }
        Unimprovable::Force => format!(
            "{who} drew on the Force for that roll, and a Skill Point can’t share its round."
        ),
        Unimprovable::MostSpent => format!(
            "{who} has put {MOST_SKILL_POINTS_A_ROLL} Skill Points on that roll, which is the most."
        ),
        Unimprovable::Succeeded => {
            format!("{who}’s last roll was good enough already, so keep the point.")
        }
        Unimprovable::TooShort(gap) => format!(
            "{who}’s last roll fell {gap} short, which is more than their Skill Points could add."
        ),
        Unimprovable::AmongOthers => format!(
            "{who}’s last roll was one of many, in a round or a volley. `/orders skill_points:` spends points on those as they are rolled."
        ),
    }
}

fn occupation(occupation: Occupation) -> &'static str {
    match occupation {
        Occupation::Aiming => "aiming",
        Occupation::Reloading => "reloading",
    }
}

fn beyond_cure(sheet: &Sheet) -> String {
    match sheet.condition.level() {
        _ if sheet.is_droid => "a droid. A GM marks repairs with `/wound`".to_owned(),
        _ if sheet.is_in_bacta() => "in bacta already".to_owned(),
        WoundLevel::MortallyWounded => "mortally wounded. Use a medpac or bacta".to_owned(),
        _ => sheet::status(sheet.condition),
    }
}

fn no_match(NoMatch { kind, text, why, nearest }: &NoMatch) -> String {
    let more = nearest.len().checked_sub(MOST_MATCHES_SHOWN).filter(|&more| more > 0);
    let shown = nearest.iter().take(MOST_MATCHES_SHOWN).map(|name| Literal(name).to_string());
    let nearest = (!nearest.is_empty())
        .then(|| text::or(shown.chain(more.map(|more| format!("{more} more")))));
    let text = echo(text);
    match (why, nearest) {
        (Miss::Ambiguous, Some(all)) => format!("{text} could be {all}. Which did you mean?"),
        (_, Some(near)) => format!("I know no {kind} called {text}. Did you mean {near}?"),
        (_, None) => format!(
            "I know no {kind} called {text}. Pick one from the list that appears as you type."
        ),
    }
}

fn notation(error: &NotationError) -> String {
    match error {
        NotationError::Unreadable(text) => {
            format!("I can’t read {} as dice. Write them like 4D+1, 2d6+3, −1D or +2.", echo(text))
        }
        NotationError::NoDice(text) => {
            format!("There is no die to roll in {}. Write it like 4D+1 or 2d6.", echo(text))
        }
        fixed_words => fixed_words.to_string(),
    }
}

pub(super) fn stats(error: &StatsError) -> String {
    match error {
        StatsError::TooLong => {
            format!("That is over {LONGEST_STATS} characters. Send it in parts.")
        }
        StatsError::NameTooLong => words(&Refusal::BadName),
        StatsError::Unreadable(text) => {
            format!(
                "I can’t read {}. Write figures like `blaster 5D+2, credits 500, DL-44 (damage 5D)`.",
                echo(text)
            )
        }
        StatsError::UnreadableDetail(text) => format!(
            "I can’t read {}. An item takes `damage 5D`, `range 7/25/50`, `difficulty 10`, `skill blaster`, `armour +1D` or `penalty 1D`.",
            echo(text)
        ),
        StatsError::UnreadableOnShip(text) => format!(
            "I can’t read {}. Write figures like `speed 4D, hull 6D, hyperdrive x1, Quad Laser (fire control 2D, damage 5D)`.",
            echo(text)
        ),
        StatsError::NeedsDamage(gun) => {
            format!("{} is a new weapon, so it needs a figure such as `damage 5D`.", echo(gun))
        }
        StatsError::Repeated(name) => {
            format!("{} is given twice, with different figures. Keep one.", echo(name))
        }
        StatsError::NoMatch(miss) if miss.why == Miss::Misspelt && miss.kind == "skill" => {
            format!(
                "{} For a new skill, add its attribute: `swoop racing (mechanical) 4D`.",
                no_match(miss)
            )
        }
        StatsError::NoMatch(miss) if miss.kind == "item" => {
            format!("{} For an item of your own, put its name in quotes.", no_match(miss))
        }
        StatsError::NoMatch(miss) => no_match(miss),
        StatsError::Notation(error) => notation(error),
        StatsError::CodeOutOfRange(name) => {
            format!("{} needs a die code from 1D to {HIGHEST_CODE}, such as 4D+1.", echo(name))
        }
        StatsError::OutOfRange(name, range) => format!(
            "{} must be a whole number from {} to {}.",
            text::capitalised(name),
            range.start(),
            range.end()
        ),
        StatsError::UnreadableIn(System::D20, text) => format!(
            "I can’t read {}. Write figures like `dexterity 14, security 3, attack bonus 4, armor 2, hit points 12, Axe (damage 1d8, melee)`.",
            echo(text)
        ),
        StatsError::UnreadableIn(_, text) => format!(
            "I can’t read {}. Write figures like `combat skill 18, endurance 33, rank Padawan, dark side, Axe (score 4)`.",
            echo(text)
        ),
        StatsError::Unlearnable(why) => coldlancer::refusal(*why),
    }
}

fn creation(error: &CreationError) -> String {
    use creation::{ATTRIBUTE_DICE, MOST_ON_ONE_SKILL};
    match error {
        CreationError::AttributeOutOfRange(attribute, code, [lowest, highest]) => {
            format!("A starting attribute is from {lowest} to {highest}, so {} can’t be {code}.", attribute.name())
        }
        CreationError::AttributeTotal(total) => format!(
            "Those attributes add up to {total}, and must make {ATTRIBUTE_DICE}. Any left out count as 3D, and each Force skill as 1D."
        ),
        CreationError::SkillOutOfRange { skill, lowest, highest } if *highest != *lowest + MOST_ON_ONE_SKILL => {
            format!("A new droid’s {} must be from {lowest} to {highest}.", Literal(&skill.name))
        }
        CreationError::SkillOutOfRange { skill, lowest, highest } => format!(
            "Starting {} must be from {lowest} to {highest}: a skill begins at most {MOST_ON_ONE_SKILL} above its attribute.",
            Literal(&skill.name)
        ),
        CreationError::TooManySkillDice { needed, left } => {
            format!("Those skills cost {needed}, and only {left} of the starting dice are left. Lower some.")
        }
        CreationError::NotAStartingSkill(skill) if skill.as_attribute().is_some() => {
            "A template or species fixes its attributes. Leave both out to share 18D among them yourself.".to_owned()
        }
        CreationError::NotAStartingSkill(skill) if skill.is_force_skill() => {
            format!("This template has no {}. Pick one that knows the Force.", skill.name)
        }
        CreationError::NotAStartingSkill(skill) => {
            format!("{} is a new skill, so add its attribute, as in `swoop racing (mechanical) 4D`.", echo(&skill.name))
        }
    }
}

fn force_point(who: &str, why: ForceRefusal) -> String {
    match why {
        ForceRefusal::NoPoints => format!("{who} has no Force Points left. Roll without one."),
        ForceRefusal::Droid => format!("{who} is a droid, and the Force is closed to droids."),
        ForceRefusal::Villain => {
            format!("{who} belongs to the dark side already, and can’t do that.")
        }
        ForceRefusal::Untainted => format!("{who} has no Dark Side Point to atone for."),
        ForceRefusal::HasAtoned => format!(
            "{who} has atoned in this adventure already. The next point must wait for `/adventure end`."
        ),
        ForceRefusal::LedgerFull => format!(
            "{who} has spent {MOST_SPENDINGS} Force Points, the most in one adventure. A GM settles them with `/adventure end`."
        ),
        ForceRefusal::AlreadySpent => {
            format!("{who} already has a Force Point at work. Go ahead and roll.")
        }
        ForceRefusal::SkillPointThisRound => format!(
            "{who} has spent a Skill Point this round. A Force Point must wait for the next."
        ),
    }
}

fn contradiction(why: &Contradiction) -> String {
    match why {
        Contradiction::SameName(name) => {
            format!("That would leave two characters called {}. Rename one first.", Literal(name))
        }
        Contradiction::TwoActive(name) => {
            format!("{}’s player has since changed character. Undo that first.", Literal(name))
        }
        Contradiction::FightGone(name) => format!(
            "That would leave {} in a fight that is over. Undo the later entries in `/log` first.",
            Literal(name)
        ),
        Contradiction::ShipGone(name) => format!(
            "That would leave {} aboard a ship that is gone. Undo the later entries in `/log` first.",
            Literal(name)
        ),
        Contradiction::SharedSeat(name) => format!(
            "That would put {} and someone else in one seat. Move one with `/ship crew` first.",
            Literal(name)
        ),
        Contradiction::TwoFights => "That channel has a new fight now. End it first.".to_owned(),
    }
}
