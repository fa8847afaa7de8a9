//! The words for each event that stands alone.

use super::{
    character,
    d6::{career, checks, deeds, force, questions, sheet, ships},
    dice::{self, Reader, check},
    plans, sights,
    text::{self, Literal, block, count, names, noted, subject},
};
use crate::{
    game::{Event, Figure, GearChange, NpcChange},
    rules::{System, d6::Item, dice::DieCode},
};

/// `None` for the events of an exchange of blows, which `account` tells together.
pub fn block_of(event: &Event, reader: Reader) -> Option<String> {
    use Event::*;
    Some(match event {
        Checked { rolled, difficulty, note, setback, finding } => {
            let total = rolled.roll.was_made().then(|| rolled.roll.total());
            let finding = finding.map(|finding| format!("\n{}", checks::finding(finding)));
            let line =
                reader.roll_against(rolled, difficulty.as_ref()) + &finding.unwrap_or_default();
            let setback = setback
                .map(|now| format!("\n{} is now {}.", Literal(&rolled.who), sheet::status(now)));
            check(
                &rolled.who,
                total,
                difficulty.as_ref(),
                note.as_deref(),
                line + &setback.unwrap_or_default(),
            )
        }
        Thrown { who, handful, faces, lacks_wild_die, difficulty, note } => {
            let total = faces.sum() + handful.bonus;
            let line = format!("{handful}: {} = {total}", dice::faces(faces, handful.bonus));
            check(
                who,
                Some(total),
                difficulty.as_ref(),
                note.as_deref(),
                [line + &dice::against(difficulty.as_ref())].into_iter().chain(lacks_wild_die.then(|| dice::no_wild_die(handful))).collect::<Vec<_>>().join("\n"),
            )
        }
        Contested { first, second, winner, contest } => {
            checks::contest([first, second], *winner, contest.as_ref(), reader)
        }
        Transfer(event) => super::transfer::block_of(event),
        Solo(page) => super::solo::blocks(page).join("\n\n"),
        OutGambled([winner, loser]) => {
            format!("**{} wins** at gambling against {}.", Literal(winner), Literal(loser))
        }
        ForcePointSpent { who, reason, left, in_fight } => {
            let lasts = if *in_fight {
                "to the end of the round in which they roll"
            } else {
                "for their next roll"
            };
            let headline =
                format!("{} spends a Force Point{}", Literal(who), noted(reason.as_deref()));
            block(
                headline,
                [format!("Skills and attributes are doubled {lasts}.{}", remaining(*left))],
            )
        }
        SkillPointSpent { who, left } => {
            format!(
                "{} spent a Skill Point, so this result stands instead.{}",
                Literal(who),
                remaining(*left)
            )
        }
        OrdersSet { who, orders, system } => {
            block(format!("Orders for {}", names(who)), character::orders(*orders, *system))
        }

        Created(one) => character::introduction(one),
        Simple(event) => super::simple::block_of(event, reader),
        Edited { who, figures, starting_dice } => {
            let left = (*starting_dice != DieCode::NONE)
                .then(|| format!("{} of starting skills left", sheet::amount(*starting_dice)));
            block(names(who), figures.iter().map(figure).chain(left))
        }
        Activated { who, player } => {
            format!("{} now plays **{}**.", text::user(*player), Literal(who))
        }
        Renamed { from, to } => format!("{} is now called **{}**.", Literal(from), Literal(to)),
        Retired(who) => format!("**{} retires.** `/character use` brings them back.", Literal(who)),
        GearChanged { who, item, change } => gear(who, item, *change),

        Gave { who, to, item, credits } => {
            let gifts = item
                .iter()
                .map(|(name, count)| text::lot(name, *count))
                .chain(credits.map(text::credits));
            format!("{} gives {} **{}**.", Literal(who), Literal(to), text::and(gifts))
        }
        NpcsAdded { who, hidden, joined } => {
            let verb = if *joined {
                subject(who, "joins the fight", "join the fight")
            } else {
                subject(who, "arrives", "arrive")
            };
            block(
                verb,
                hidden.then(|| {
                    "Hidden from the players, and in no fight, until they attack or `/npc reveal` shows them.".to_owned()
                }),
            )
        }
        Revealed(who) => block(subject(who, "appears", "appear"), []),
        NpcsSet { who, change: NpcChange { role, side, hidden, droid, villain } } => {
            let villain = villain
                .map(|villain| if villain { "a villain" } else { "not a villain" }.to_owned());
            let role = role.map(|role| format!("role {role}"));
            let side = side.as_deref().map(|side| format!("side {}", Literal(side)));
            let hidden = hidden.map(|_| "hidden".to_owned());
            let droid = droid.map(|droid| if droid { "a droid" } else { "not a droid" }.to_owned());
            format!(
                "**{}**: {}",
                names(who),
                text::and([role, side, hidden, droid, villain].into_iter().flatten())
            )
        }
        PortraitSet { who, removed: true } => format!("{} has no portrait now.", Literal(who)),
        PortraitSet { who, removed: false } => {
            format!("{} has a new portrait, which `/say` shows.", Literal(who))
        }
        Spoke { who, text, .. } => format!("**{}:** {}", Literal(who), Literal(text)),
        NpcsRemoved(who) => format!("Removed {}.", names(who)),
        WoundSet { who, condition } => {
            block(format!("{} {}", subject(who, "is", "are"), sheet::status(*condition)), [])
        }

        FightOpened { combatants, .. } if combatants.is_empty() => block(
            "A fight begins",
            ["Nobody is in sight yet. `/npc add` and `/combat join` fill it.".to_owned()],
        ),
        FightOpened { combatants, surprised, absent } => {
            let absent = (!absent.is_empty()).then(|| format!("{} not played here, and can `/combat join`.", subject(absent, "has", "have")));
            let surprised = (!surprised.is_empty())
                .then(|| format!("{} surprised.", subject(surprised, "is", "are")));
            block(
                "A fight begins",
                [format!("In it: {}.", names(combatants))].into_iter().chain(surprised).chain(absent),
            )
        }
        FightSet { range: None, mode } => format!("The fight is now **{mode}**."),
        FightSet { range: Some(range), mode } => {
            format!("The fight is now **{mode}**, at **{}**.", sights::distance(*range))
        }
        Joined(who) => format!("{} the fight.", subject(who, "joins", "join")),
        Left(who) => format!("{} the fight.", subject(who, "leaves", "leave")),
        RoundBegan(round) => block(format!("Round {round}"), []),
        FightEnded { rounds, retired, dying, was_waiting } => {
            let dropped = was_waiting.then(|| "What was waiting for an answer never happens. To play it, `/undo` and then `/combat next`.".to_owned());
            let dying = (!dying.is_empty())
                .then(|| format!("{} still dying. `/combat next` makes each death roll, and nobody lasts until the next day untreated.", subject(dying, "is", "are")));
            let retired = (!retired.is_empty()).then(|| format!("Retired: {}.", names(retired)));
            block(
                format!("The fight ends after {}", count(*rounds, "round")),
                [dropped, dying, retired].into_iter().flatten(),
            )
        }
        Kept(who) => format!("Kept {}.", names(who)),

        Declared { plans, ready, .. } => plans::declared(plans, *ready),
        Readied { who, only_reacts: false } => format!("{} ready.", subject(who, "is", "are")),
        Readied { who, only_reacts: true } => {
            format!("{} ready, and will only react.", subject(who, "is", "are"))
        }
        Cleared(who) => format!("{} declared nothing now.", subject(who, "has", "have")),
        Pleaded { plans, .. } => {
            let who = plans.iter().map(|plan| plan.who.clone()).collect::<Vec<_>>();
            block(
                format!("{} the GM for one more action", subject(&who, "asks", "ask")),
                plans::lines(plans),
            )
        }
        Called { round, awaited, deadline } => plans::call(*round, awaited, *deadline),
        Reminder { round, awaited, deadline } => plans::reminder(*round, awaited, *deadline),
        DeadlinePassed => "The deadline has passed, so the game goes on.".to_owned(),
        GmAwaited(gms) => format!("{} The fight is waiting for the GM.", plans::mentions(gms)),
        Undeclared { who, is_automatic: true } => format!("The GM declared nothing for {}, so **Auto** has.", names(who)),
        Undeclared { who, is_automatic: false } => format!("{} nothing, and can only react.", subject(who, "has declared", "have declared")),
        RoundLapsed(round) => block(format!("Round {round} is waiting"), ["Nobody declared anything by the deadline. The clock starts again with the first declaration.".to_owned()]),
        Paused { paused: true, .. } => {
            "**The clock is paused.** `/combat pause` starts it again.".to_owned()
        }
        Paused { paused: false, deadline } => block(
            "The clock is running again",
            deadline.map(|time| format!("The deadline is {}.", text::time(time))),
        ),
        RoundPlayed { round, is_empty: true } => format!("Nobody acts in round {round}."),
        RoundPlayed { round, is_empty: false } => format!("⚔ **Round {round} is played**"),
        SegmentBegan(number) => format!("— Segment {number} —"),

        Stirred { who, what, rolled } => deeds::stirred(who, what, rolled.as_ref(), reader),
        Launched { rolled, weapon, difficulty, scatter, clear } => {
            deeds::launched(rolled, weapon, difficulty, scatter.as_ref(), clear, reader)
        }
        Cut { by, who, weapon } => deeds::cut(by, who, weapon.as_deref()),
        Duelled { sides, effect } => deeds::duelled(sides, *effect, reader),

        Treated { rolled, patient, difficulty, after } => {
            deeds::treated(rolled, patient, difficulty, *after, reader)
        }
        Rescued { who, victim, rolls, saved, drowning } => {
            deeds::rescued(who, victim, rolls, *saved, *drowning, reader)
        }
        Rested { who, rolls, before, after, days_left } => {
            deeds::rested(who, rolls, [*before, *after], *days_left, reader)
        }
        Immersed { rolled, span } => deeds::immersed(rolled, *span, reader),
        DaysPassed { days, day, resting } => {
            let hint =
                (!resting.is_empty()).then(|| format!("{} can roll `/heal rest`.", names(resting)));
            block(format!("{} later, it is day {day}", count(*days, "day")), hint)
        }
        LeftBacta(who) => format!("{} the bacta, healthy.", subject(who, "leaves", "leave")),

        SatOut(who) => format!("{} cannot act.", names(who)),
        Answered { who, choice } => {
            format!("{}: {}.", subject(who, "chooses", "choose"), questions::label(*choice))
        }
        Lapsed(who) => format!("{} out again.", subject(who, "passes", "pass")),
        DeathRoll { rolled, rounds, died } => {
            let fate = if *died { "is dead" } else { "holds on" };
            let line =
                format!("{}, against {} dying", reader.roll(rolled), count(*rounds, "round"));
            block(format!("{} {fate}", Literal(&rolled.who)), [line])
        }

        Ship(event) => ships::block_of(event, reader),
        Force(event) => force::block_of(event, reader),
        Career(event) => career::block_of(event, reader),

        CampaignBound { name, system, is_new: true } => {
            let game = (*system != System::D6).then(|| format!("The rules are those of {}. `/help` explains them, and `/character new` begins.", text::game(*system)));
            block(
                format!("{} begins", Literal(name)),
                ["This channel and its threads now play it.".to_owned()].into_iter().chain(game),
            )
        }
        CampaignBound { name, is_new: false, .. } => {
            format!("This channel now plays **{}**.", Literal(name))
        }
        GmsNamed(gms) => sights::gms(gms.iter().copied()),
        Configured(settings) => block(Literal(&settings.name), sights::settings(settings)),
        Undone(summary) => {
            block("Undid a change", summary.iter().map(|line| format!("~~{line}~~")))
        }

        Asked(_) | Reacted(_) | Struck(_) | Hurt(_) | DeedLost { .. } => return None,
    })
}

fn remaining(left: Option<u32>) -> String {
    left.map_or_else(String::new, |left| format!(" {left} left."))
}

fn figure(figure: &Figure) -> String {
    match figure {
        Figure::Code { name, from, to } => {
            let name = Literal(&text::capitalised(name)).to_string();
            match (from, *to) {
                (_, DieCode::NONE) => format!("{name} removed"),
                (Some(from), to) if *from != to => format!("{name} {to} (was {from})"),
                (_, to) => format!("{name} {to}"),
            }
        }
        Figure::Count { counter, from, to } if from == to => format!("{counter} {to}"),
        Figure::Count { counter, from, to } => format!("{counter} {to} (was {from})"),
        Figure::Item(item) => sheet::item(item),
        Figure::Note(name, value) => format!("{} {}", Literal(name), Literal(value)),
    }
}

fn gear(who: &[String], item: &Item, change: GearChange) -> String {
    let counted = |count| Item { count, equipped: false, ..item.clone() };
    let name = Literal(&item.name);
    match change {
        GearChange::Added(count) => {
            let hint = if item.armour.is_some() { " `/gear equip` puts it on." } else { "" };
            format!("{} {}.{hint}", subject(who, "gets", "get"), sheet::item(&counted(count)))
        }
        GearChange::Counted(Some(shots)) => {
            format!("{} {} left in the {name}.", subject(who, "has", "have"), count(shots, "shot"))
        }
        GearChange::Counted(None) => {
            format!("{} a full load in the {name}.", subject(who, "has", "have"))
        }
        GearChange::Dropped(1) => format!("{} {name}.", subject(who, "drops", "drop")),
        GearChange::Dropped(count) => format!("{} {name} ×{count}.", subject(who, "drops", "drop")),
        GearChange::Equipped if item.armour.is_some() => {
            format!("{} on {}.", subject(who, "puts", "put"), sheet::item(&counted(1)))
        }
        GearChange::Equipped => {
            format!("{} {}.", subject(who, "readies", "ready"), sheet::item(&counted(1)))
        }
        GearChange::Stowed if item.armour.is_some() => {
            format!("{} off {name}.", subject(who, "takes", "take"))
        }
        GearChange::Stowed => format!("{} away {name}.", subject(who, "puts", "put")),
    }
}
