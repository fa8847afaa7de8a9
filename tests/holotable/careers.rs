//! Adventures, advancement, money, and the other kinds of character.

use crate::scene::{play, with_shamus};

#[test]
fn a_jedi_and_a_smuggler_go_through_two_adventures() {
    with_shamus(
        "@mike /character new Paulus template:Minor Jedi skills:control 3D
        @wayne /spendforce reason:to bribe the warden
        /roll bargain
        @mike /spendforce reason:in anger
        /roll lightsaber
        @gm /adventure end skill_points:10
        = Shamus spent a Force Point: to bribe the warden
        = 2 points to judge
        @wayne !press Dramatic
        = Only a GM
        !restart
        @gm !press Dramatic
        = Paulus spent a Force Point: in anger
        !again
        = out of date
        /adventure judge evil
        = Paulus gains a Dark Side Point
        = Adventure 1 ends
        = Shamus: 2 Force Points (1 spent, 2 back) · 10 Skill Points
        = Paulus: 1 Force Point (1 spent, 1 back) · 10 Skill Points · 1 Dark Side Point

        @wayne /character improve blaster
        = now 5D+2 (was 5D+1)
        = 5 Skill Points (5 left)
        !load Shamus: technology 5
        /gear upgrade heavy blaster
        = Modified Heavy Blaster Pistol (damage 5D+1
        = 5 Skill Points (0 left) and 50 credits (1950 left)
        /gear debt crime boss repay:1500
        = owe 23500 credits
        @mike /character improve control teacher:5D
        = Nobody will teach Paulus
        /force atone
        = down to 0 Dark Side Points
        /character improve control teacher:5D
        = 3 Skill Points (7 left)
        /character improve sense teacher:5D weeks:4
        = 6 Skill Points (1 left)
        @gm /adventure day days:27
        ~ has learned
        /adventure day
        = Paulus has learned sense
        @mike !load Paulus: sense 6
        /force use life sense target:Shamus proximity:contact relationship:close relatives
        = succeeds by 1
        @wayne /spendforce reason:to save his skin
        /roll dodge
        /force ledger
        = to atone: heroic
        = to save his skin: not yet judged
        @gm /adventure end
        !press Unheroic
        = Adventure 2 ends
        = Shamus: 1 Force Point (1 spent, 0 back)
        = Paulus: 1 Force Point (1 spent, 1 back) · 1 Skill Point
        /adventure award skill_points:3
        = Shamus and Paulus each earn 3 Skill Points",
    );
}

#[test]
fn prices_licences_and_the_black_market() {
    with_shamus(
        "/gear buy medpac count:3
        = for 300 credits
        /gear buy blaster pistol licence:true
        = for 550 credits
        /gear buy blaster rifle
        = With black_market:true it costs 3000 credits
        /gear buy blaster rifle black_market:true
        = That takes 3000 credits, and Shamus has 1150
        /gear buy lightsaber
        = no price
        /gear buy swoop used:true
        = They have 150 credits now
        /ship list
        = Swoop
        /gear sell swoop price:800
        = They have 950 credits now
        /gear sell medpac count:4
        = has only 3
        /gear buy security systems tool kit
        /roll security
        = +1D gear
        /gear debt Jabba borrow:100
        /gear debt jabba repay:200
        = owes them only 100 credits",
    );
}

#[test]
fn a_poor_bargain_is_an_offer_that_can_be_taken_only_once_and_with_the_credits() {
    with_shamus(
        "!load Merchant: bargain 6
        !load Shamus: bargain 18
        /gear buy comlink haggle:yes
        = buys Comlink for 50 credits
        !load Merchant: bargain 10
        !load Shamus: bargain 5
        /gear buy comlink count:10 haggle:3D
        = can buy Comlink ×10 for 1500 credits
        @james /character new Jill template:Kid
        !press Buy
        = isn’t yours
        @wayne /gear give Jill credits:500
        !press Buy
        = Shamus has 1450
        @james /gear give Shamus credits:50
        @wayne !press Buy
        = They have 0 credits now
        !again
        = out of date
        !load Jill: bargain 10
        !load Shamus: bargain 9
        /gear sell comlink haggle:Jill
        = can sell Comlink for 90 credits
        /gear accept
        = They have 90 credits now
        /gear accept
        = no offer waiting",
    );
}

#[test]
fn an_upgrade_is_paid_for_even_when_it_fails_and_keeps_its_figures_when_given() {
    with_shamus(
        "/character set skill points 60, credits 30000
        /ship add stock light freighter name:Lumrunner
        !load Shamus: technology 4
        /gear upgrade Lumrunner figure:speed
        = fails to upgrade
        = 5 Skill Points (55 left) and 2500 credits
        /gear upgrade Lumrunner figure:hyperdrive
        = needs 7 days more
        @gm /adventure day days:7
        @wayne !load Shamus: technology 5
        /gear upgrade Lumrunner figure:hyperdrive
        = Hyperdrive ×1
        = 20 Skill Points
        @gm /adventure day days:7
        @wayne /gear buy medium laser cannon
        !load Shamus: technology 5
        /gear upgrade Lumrunner figure:new weapon weapon:medium laser
        = damage 3D, speeder scale
        = 9 Skill Points (26 left) and 6000 credits
        @gm /adventure day days:7
        @wayne !load Shamus: technology 5
        /gear upgrade heavy blaster
        @james /character new Kira template:Bounty Hunter
        @wayne /gear give Kira item:modified
        @james /sheet
        = Heavy Blaster Pistol (damage 5D,
        = Modified Heavy Blaster Pistol (damage 5D+1",
    );
}

#[test]
fn aliens_and_droids_as_heroes_and_as_npcs() {
    play(
        "@ann /character new Greeb species:rodians
        = Dexterity 4D · Knowledge 2D+2 · Mechanical 2D+2 · Perception 3D · Strength 3D+2 · Technical 2D
        /character new Chewa species:Wookiee
        = Bowcaster
        /character new Oola species:Twi'lek template:Gambler
        = Twi'lek Gambler
        = Perception 4D+1
        /character new Zib species:Zorblax skills:strength 5D, technical 1D
        = Zorblax
        /character new Giant skills:strength 5D, technical 1D
        = from 2D to 4D
        /character new R2 template:Droid skills:technical 3D, astrogation 7D parts:arc welder, armour 1D
        = 45D of building dice left
        /character set skill points 10, credits 1000
        /character improve blaster
        = now 1D+1
        = 10 Skill Points (0 left) and 1000 credits (0 left)
        /spendforce
        = closed to droids
        !complete /npc add kind:jodo
        ~ Kast
        @gm /npc add Jodo Kast
        /npc add gamorrean
        /npc add bantha
        /adventure end
        = R2: 0 Force Points",
    );
}

#[test]
fn skills_with_a_procedure_show_its_result() {
    with_shamus(
        "!load Shamus: cultures 10
        /roll cultures
        = they know what anyone would
        !load Shamus: security 10
        /roll security difficulty:easy rushed:true
        = 10 easy + 10 rushed = 20
        = an alarm goes off
        /roll blaster difficulty:10 rushed:true
        = doesn’t apply to blaster
        @gm /npc add stormtrooper
        /npc add dewback stats:orneriness 2D
        @wayne !load Shamus: gambling 8
        !load Stormtrooper: gambling 9
        /opposed gambling against:Stormtrooper cheat:me
        = Shamus wins by cheating
        = Stormtrooper sees the cheating
        !load Shamus: hide/sneak 5
        !load Stormtrooper: search 10
        /opposed sneak against:Stormtrooper difficulty:very easy
        = Stormtrooper wins, and finds Shamus
        !load Shamus: beast riding 8
        !load Dewback: orneriness 8
        /opposed beast riding against:Dewback
        = has Dewback in hand",
    );
}

#[test]
fn a_ship_is_sold_once_and_a_wreck_has_no_list_price() {
    with_shamus(
        "/ship add name:Lum kind:Stock light freighter
        /sheet
        ~ Stock light freighter
        @gm /ship damage Lum dice:30D
        @wayne /gear sell Lum
        = price",
    );
}

#[test]
fn a_loan_finds_its_creditor_as_a_repayment_does() {
    with_shamus(
        "/gear debt creditor:crime boss borrow:1000
        = 26000
        @ann /character new name:Kel template:Minor Jedi
        /gear debt creditor:Shamus borrow:10
        = /gear give",
    );
}

#[test]
fn a_verdict_is_never_given_to_a_guess() {
    with_shamus(
        "/spendforce reason:one
        @ann /character new name:Kel template:Minor Jedi
        /spendforce reason:two
        @gm /adventure judge evil
        = Say whose
        /adventure judge heroic who:Kel
        = two",
    );
}

#[test]
fn a_wound_sets_the_difficulty_and_a_sustained_patient_stays_so() {
    with_shamus(
        "@ann /character new name:Kel template:Minor Jedi
        /character set control 20D, sense 20D, alter 20D
        /force use life sense target:Shamus keep_up:true
        /force use life sense target:Shamus keep_up:true
        /force drop
        = Kel drops Life Sense.
        /force use transfer force target:Shamus
        = no need
        @gm /wound who:Shamus level:mortally
        /wound who:Kel level:wounded
        @ann /force use control pain case:other pain
        = 5 (wounded)
        @gm /combat next
        @ann /force use transfer force target:Shamus
        @gm /combat next
        @ann /force use place in hib target:Shamus
        = no need",
    );
}

#[test]
fn an_adventure_ended_twice_asks_before_paying_again() {
    with_shamus(
        "@gm /adventure end skill_points:5
        /adventure end skill_points:5
        = Is this another?
        /sheet Shamus
        = Skill Points 5
        !press End another
        !again
        /sheet Shamus
        = Skill Points 10",
    );
}

#[test]
fn the_black_market_is_never_below_triple() {
    // A medpac is listed at 100.
    with_shamus(
        "!load Shamus: bargain 18
        /gear buy medpac black_market:true haggle:1D
        = 300 credits",
    );
}
