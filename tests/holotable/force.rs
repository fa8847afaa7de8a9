//! `/force`.

use crate::scene::play;

#[track_caller]
fn with_paulus(script: &str) -> Vec<String> {
    play(&format!(
        "@mike /character new Paulus template:Failed Jedi
        /character set control 5D, sense 5D, alter 5D
        {script}"
    ))
}

#[test]
fn a_dark_power_waits_for_its_players_word_and_works_once() {
    with_paulus(
        "@gm /npc add stormtrooper
        @mike /character set dark side points 2
        /force use telekinetic kill target:Stormtrooper
        = (only mike)
        = 2 in 6 chance
        ~ Control
        !restart
        !load Paulus: corruption 2
        !press Confirm
        = Telekinetic Kill on Stormtrooper
        = Paulus is consumed by the dark side
        !again
        = out of date
        /roll dodge
        = no active character
        @gm /npc list
        = villain, side enemy
        /undo
        @mike /sheet
        = Dark Side Points 2",
    );
}

#[test]
fn a_dark_power_that_waits_follows_its_user_and_its_target_through_new_names() {
    with_paulus(
        "@gm /npc add stormtrooper name:Guard
        @mike /force use telekinetic kill target:Guard
        /character rename Krasius
        @gm /character rename Sentry who:Guard
        /npc add stormtrooper name:Guard
        @mike !press Confirm
        = Krasius
        = Telekinetic Kill on Sentry",
    );
}

#[test]
fn a_villain_who_fails_the_call_has_a_clear_moment_and_rolls_no_corruption() {
    with_paulus(
        "@gm /npc add Failed Jedi name:Vengus villain:true
        !load Vengus: dark side 5
        /force darkside as:Vengus
        = their mind is their own
        !load Vengus: dark side 9
        /force darkside as:Vengus
        = 6 + 3 earlier calls = 9
        ~ The die shows
        /force use emptiness as:Vengus
        = can find no emptiness
        @mike /force taint Paulus
        = Only a GM",
    );
}

#[test]
fn a_power_that_cannot_be_used_says_why() {
    with_paulus(
        "@gm /npc add astromech name:R2
        @mike /force use telekinesis
        = needs a case, one of these:
        /force use receptive telepathy target:R2
        = R2 is a droid
        /force use life sense proximity:another system
        = Only Farseeing
        /force use control pain
        = no need of that power
        /force use transfer force
        = Name them with target
        /force use emptiness keep_up:true
        = keep_up doesn’t apply
        /force drop
        = keeping no power up
        /force atone
        = no Dark Side Point
        @wayne /character new Shamus template:Smuggler
        /force use life sense
        = takes sense, which Shamus hasn’t learned",
    );
}

#[test]
fn narrated_powers_tell_their_degree_and_a_skill_point_can_save_one() {
    with_paulus(
        "!load Paulus: sense 15
        /force use postcognition case:two hours
        = succeeds by 5
        = One sense comes through
        !load Paulus: sense 25
        /force use postcognition case:two hours
        = as if they had been there
        !load Paulus: sense 14
        /force use receptive telepathy relationship:close relatives
        = the whole mind
        /character set skill points 1
        !load Paulus: sense 14
        /force use shift sense
        = fails
        !press Skill Point
        = succeeds",
    );
}

#[test]
fn a_power_is_an_action_in_a_declared_round_and_a_hit_drops_it() {
    with_paulus(
        "@gm /campaign settings pace:post learned_powers:true
        /force teach Paulus power:shift sense
        /npc add stormtrooper
        /combat start
        @mike /orders react:never force:never
        /force use shift sense keep_up:true ready:true
        = Use Shift Sense: Sense 5D
        !load Paulus: sense 20
        !load Stormtrooper: blaster 12
        !load Stormtrooper: damage 6
        !load Paulus: resist 10
        @gm /combat auto ready:true
        = Shift Sense succeeds by 5
        = Paulus loses hold of Shift Sense",
    );
}

#[test]
fn a_reflected_bolt_can_be_dodged() {
    with_paulus(
        "@gm /npc add Standard Human name:Hunter stats:blaster 4D, dodge 6D, Blaster Pistol react:always
        /attack Paulus as:Hunter range:short
        !load Hunter: blaster 12
        !load Paulus: sense 18
        !load Paulus: sense 12
        !load Hunter: dodge 15
        @mike !press Reflect
        = Paulus misses Hunter
        = 10 short range + 15 dodge = 25",
    );
}

#[test]
fn a_duels_winner_chooses_after_the_rolls() {
    with_paulus(
        "/character set lightsaber 6D
        @gm /campaign settings duels:true
        /npc add Failed Jedi name:Vengus stats:lightsaber 4D
        !load Paulus: lightsaber 28
        !load Vengus: lightsaber 15
        @mike /attack Vengus
        = [Hit] [Off balance] [Force back]
        ~ Damage
        !restart
        !press Force back
        ~ Damage
        @gm /sheet Vengus
        = Status healthy",
    );
}
