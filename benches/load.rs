//! Drives the release binary over loopback. `docs/hosting.md` gives the method and the figures.

#[path = "../tests/holotable/live/mod.rs"]
#[expect(dead_code, unused_imports, reason = "its faults are for the tests")]
mod live;

use std::{
    cell::Cell,
    fs,
    time::{Duration, Instant},
};

use futures::future::join_all;
use live::{Bot, Call, Host, until};
use serde_json::json;

const GUILDS: u64 = 100;
const IN_FLIGHT: usize = 16;
const COMMANDS: u64 = 4000;
/// The kinds of command take turns, so that the machine's moods fall on all alike.
const PASSES: usize = 5;
const TRACKER_GAP: Duration = Duration::from_millis(1100);

/// Adds copies of guild 1, and then as many log entries to each guild as make a million.
const GROW: &str = "
    CREATE TEMP TABLE number AS WITH RECURSIVE up (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT 10000) SELECT n FROM up;
    INSERT INTO documents SELECT n, campaign, key, stamp, json_set(body, '$.body.character.owner', n)
    FROM number, documents WHERE guild = 1 AND n > 100;
    INSERT INTO log (guild, campaign, entry, interaction, channel, user, at, public_text)
    SELECT g.n, 1, 100 + e.n, e.n * 10000 + g.n, g.n, g.n, 0, '**Shamus rolls 14**' || char(10) || 'Blaster 3D+1: 6 5 2 +1 = 14'
    FROM number AS e CROSS JOIN number AS g WHERE e.n <= 100;
    INSERT OR IGNORE INTO log_characters SELECT guild, 1, 65537, entry FROM log";

/// In milliseconds, but for `rate`.
#[derive(Clone, Copy)]
struct Figures {
    cpu: f64,
    rate: f64,
    p50: f64,
    p99: f64,
}

fn about(guild: u64) -> Call {
    Call::new(guild, "about", json!({}))
}

fn roll(guild: u64) -> Call {
    Call::new(guild, "roll", json!({"dice": "blaster"}))
}

fn typing(guild: u64) -> Call {
    let mut call = Call::new(guild, "roll", json!({"dice": "bla"}));
    call.is_typing = true;
    call
}

fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1000.0
}

fn percentile(figures: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut figures: Vec<_> = figures.into_iter().collect();
    figures.sort_by(f64::total_cmp);
    figures[(share * figures.len() as f64).ceil() as usize - 1]
}

fn median(runs: &[Figures]) -> Figures {
    let of = |figure: fn(&Figures) -> f64| percentile(runs.iter().map(figure), 0.5);
    Figures {
        cpu: of(|run| run.cpu),
        rate: of(|run| run.rate),
        p50: of(|run| run.p50),
        p99: of(|run| run.p99),
    }
}

impl Bot {
    /// Of all its threads, in milliseconds.
    fn cpu(&self) -> f64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.0.id())).unwrap();
        let stats = threads
            .filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
        stats.map(|stat| stat.split(' ').next().unwrap().parse::<f64>().unwrap() / 1e6).sum()
    }

    /// Resident, in MiB.
    fn memory(&self) -> f64 {
        let status = fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmRSS")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
    }
}

impl Host {
    async fn with_guilds() -> (Self, Bot) {
        let host = Self::new().await;
        host.discord.heard().texts = None;
        let bot = host.start().await;
        for guild in 1..=GUILDS {
            host.discord.heard().guilds.push(guild);
            host.seat(guild).await;
        }
        (host, bot)
    }

    /// Each worker sends its next command when its last is answered. Every answer must have `expected` in it.
    async fn drive(
        &self,
        bot: &Bot,
        (count, guilds): (u64, u64),
        call: impl Fn(u64) -> Call,
        expected: &str,
    ) -> Figures {
        let (sent, cpu, began) = (Cell::new(0), bot.cpu(), Instant::now());
        let worker = |_| async {
            let mut times = Vec::new();
            while let nth = sent.replace(sent.get() + 1)
                && nth < count
            {
                let asked = Instant::now();
                let answer = self.discord.ask(call(1 + nth % guilds)).await;
                times.push(milliseconds(asked));
                assert!(answer["data"].to_string().contains(expected), "{answer}");
            }
            times
        };
        let times = join_all((0..IN_FLIGHT).map(worker)).await.concat();
        let (rate, count) = (count as f64 / began.elapsed().as_secs_f64(), count as f64);
        Figures {
            cpu: (bot.cpu() - cpu) / count,
            rate,
            p50: percentile(times.clone(), 0.5),
            p99: percentile(times, 0.99),
        }
    }

    /// One command in each guild, from rest. Gives its CPU, until its `edits` of a tracker are made.
    async fn sweep(
        &self,
        bot: &Bot,
        call: impl Fn(u64) -> Call,
        expected: &str,
        edits: usize,
    ) -> f64 {
        let (cpu, trackers) = (bot.cpu(), self.discord.heard().trackers);
        self.drive(bot, (GUILDS, GUILDS), call, expected).await;
        until("the trackers", || {
            self.discord.heard().trackers >= trackers + edits * GUILDS as usize
        })
        .await;
        tokio::time::sleep(TRACKER_GAP).await;
        (bot.cpu() - cpu) / GUILDS as f64
    }

    /// From the process's start to its first call, which follows the opening of the database.
    async fn time_to_open(&self) -> f64 {
        let began = Instant::now();
        self.start().await.stop().await;
        (self.discord.heard().signed_in.unwrap() - began).as_secs_f64() * 1000.0
    }
}

async fn commands() {
    let (host, bot) = Host::with_guilds().await;
    let mut runs = [const { Vec::new() }; 3];
    for _ in 0..PASSES {
        runs[0].push(host.drive(&bot, (COMMANDS, GUILDS), about, "Holotable").await);
        runs[1].push(host.drive(&bot, (COMMANDS, GUILDS), roll, "rolls").await);
        runs[2].push(host.drive(&bot, (COMMANDS, GUILDS), typing, "blaster").await);
    }
    let [base, rolled, typed] = runs.map(|runs| median(&runs));
    for (name, Figures { cpu, rate, p50, p99 }) in
        [("/about", base), ("/roll blaster", rolled), ("autocomplete", typed)]
    {
        println!(
            "{name}: {cpu:.3} ms CPU ({:.2}×), {rate:.0}/s ({:.0}%), p50 {p50:.2} ms, p99 {p99:.2} ms ({:.1}× p50)",
            cpu / base.cpu,
            100.0 * rate / base.rate,
            p99 / p50
        );
    }

    host.drive(
        &bot,
        (GUILDS, GUILDS),
        |guild| Call::new(guild, "npc add", json!({"kind": "Stormtrooper"})),
        "arrives",
    )
    .await;
    host.sweep(&bot, |guild| Call::new(guild, "combat start", json!({})), "fight begins", 1).await;
    // These dice always hit, and always at least wound.
    let attack = |guild| {
        Call::new(
            guild,
            "attack",
            json!({"target": "Stormtrooper", "modifier": "+30", "damage": "1D+18"}),
        )
    };
    let (mut bases, mut cpus) = (Vec::new(), Vec::new());
    for _ in 0..PASSES {
        bases.push(host.sweep(&bot, about, "Holotable", 0).await);
        cpus.push(host.sweep(&bot, attack, "hits", 1).await);
        host.sweep(&bot, |guild| Call::new(guild, "undo", json!({})), "Undid", 1).await;
    }
    let (base, cpu) = (percentile(bases, 0.5), percentile(cpus, 0.5));
    println!("/attack and its tracker: {cpu:.3} ms CPU against {base:.3} ({:.2}×)", cpu / base);
}

async fn scale() {
    let ((small, first), (large, second)) = (Host::with_guilds().await, Host::with_guilds().await);
    join_all([first.stop(), second.stop()]).await;
    let mut database = large.sql().await;
    sqlx::raw_sql(GROW).execute(&mut database).await.unwrap();
    sqlx::Connection::close(database).await.unwrap();
    large.discord.heard().guilds = (1..=10_000).collect();

    let (mut opening, mut runs) = ([const { Vec::new() }; 2], [const { Vec::new() }; 2]);
    for _ in 0..PASSES {
        opening[0].push(small.time_to_open().await);
        opening[1].push(large.time_to_open().await);
    }
    let bots = [small.start().await, large.start().await];
    for _ in 0..PASSES {
        runs[0].push(small.drive(&bots[0], (COMMANDS, GUILDS), roll, "rolls").await);
        runs[1].push(large.drive(&bots[1], (COMMANDS, GUILDS), roll, "rolls").await);
    }
    let pairs = [
        ("p50 ms", runs.map(|runs| median(&runs).p50)),
        ("ms to open", opening.map(|times| percentile(times, 0.5))),
        ("MiB", bots.each_ref().map(Bot::memory)),
    ];
    for (name, [small, large]) in pairs {
        println!(
            "10,000 guilds against 100, {name}: {large:.2} against {small:.2} ({:.2}×)",
            large / small
        );
    }
    let Figures { p50, .. } = large.drive(&bots[1], (20_000, 10_000), roll, "rolls").await;
    println!("With all 10,000 playing: p50 {p50:.2} ms, {:.1} MiB", bots[1].memory());
}

async fn rounds() {
    let (host, _bot) = Host::with_guilds().await;
    let mut medians = Vec::new();
    for (guild, count) in [(1001, 3), (1002, 30)] {
        let say = |path, options| host.discord.say(Call::new(guild, path, options));
        say("npc add", json!({"kind": "Stormtrooper", "count": count})).await;
        say(
            "npc add",
            json!({"kind": "Stormtrooper", "count": count, "name": "Rebel", "side": "players"}),
        )
        .await;
        say("combat start", json!({"mode": "declared"})).await;
        let mut times = Vec::new();
        for _ in 0..41 {
            let began = Instant::now();
            assert!(say("combat auto", json!({"ready": true})).await.contains("is played"));
            times.push(milliseconds(began));
            assert!(say("undo", json!({})).await.contains("Undid"));
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
        medians.push(percentile(times, 0.5));
    }
    println!(
        "A round of 60 against one of 6: {:.2} ms against {:.2} ({:.1}×)",
        medians[1],
        medians[0],
        medians[1] / medians[0]
    );
}

/// A hero's panel, with five each of five kinds to shoot at, who all might dodge.
async fn panels() {
    let (host, bot) = Host::with_guilds().await;
    for guild in 1..=GUILDS {
        let say = |path, options| host.discord.say(Call::new(guild, path, options));
        for kind in ["Stormtrooper", "Snowtrooper", "Scout Trooper", "Thug", "Standard Human"] {
            say("npc add", json!({"kind": kind, "count": 5})).await;
        }
        say("combat start", json!({})).await;
    }
    tokio::time::sleep(TRACKER_GAP).await;
    let mut runs = Vec::new();
    for _ in 0..PASSES {
        let play = |guild| Call::new(guild, "play", json!({}));
        runs.push(host.drive(&bot, (5 * GUILDS, GUILDS), play, "Standard Human 5").await);
    }
    println!("/play with 25 targets: {:.2} ms CPU", median(&runs).cpu);
}

/// Thirty tokens all over a field with five marks, after a round of moves and shots.
async fn maps() {
    let (host, bot) = Host::with_guilds().await;
    let say = |path, options| host.discord.say(Call::new(1, path, options));
    for nth in 0..30 {
        let at = format!("{}/{}", nth * 37 % 70, nth * 23 % 55);
        let side = if nth % 3 == 0 { "players" } else { "enemy" };
        say("npc add", json!({"kind": "Stormtrooper", "name": format!("Trooper No{nth}"), "side": side, "at": at})).await;
        if nth % 6 == 0 {
            say("map mark", json!({"name": format!("Crates {nth}"), "at": at, "cover": "light"}))
                .await;
        }
    }
    say("combat start", json!({"mode": "declared"})).await;
    say("combat auto", json!({"ready": true})).await;
    say("combat next", json!({})).await;
    tokio::time::sleep(2 * TRACKER_GAP).await;
    let show = |guild| Call::new(guild, "map show", json!({}));
    let Figures { cpu, .. } = host.drive(&bot, (200, 1), show, "map.png").await;
    println!("A map of 30: {cpu:.1} ms CPU, {} KB", host.discord.heard().largest_body / 1000);
}

/// Four heroes against eight stormtroopers at two distances, and then against a hundred.
async fn odds() {
    let (host, bot) = Host::with_guilds().await;
    let say = |path, options| host.discord.say(Call::new(1, path, options));
    say("character skills", json!({"skills": "blaster 5D+1, dodge 4D+1"})).await;
    for user in 2..=4 {
        let new = json!({"name": format!("Hero {user}"), "template": "Smuggler", "skills": "blaster 5D+1, dodge 4D+1"});
        assert!(
            host.discord.say(Call::new(1, "character new", new).by(user)).await.contains("joins")
        );
    }
    host.discord.heard().texts = Some(Vec::new());
    for (nth, count) in [4, 50].into_iter().enumerate() {
        say("encounter new", json!({"name": format!("Twice {count}")})).await;
        for at in ["20m", "H4"] {
            say("encounter add", json!({"kind": "Stormtrooper", "count": count, "at": at})).await;
        }
        let (began, mut waits) = (Instant::now(), Vec::new());
        let _answer =
            host.discord.send(host.discord.new_id(), &Call::new(1, "encounter odds", json!({})));
        let cpu = bot.cpu();
        while host.discord.count("The party wins") == nth {
            let asked = Instant::now();
            host.discord.say(roll(2)).await;
            waits.push(milliseconds(asked));
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        let texts = host.discord.heard().texts.clone().unwrap_or_default();
        let trials =
            texts.iter().rev().find_map(|text| text.split_once("From ")?.1.split(' ').next());
        println!(
            "Odds of 4 against {}: {} fights in {:.0} ms ({:.0} of CPU); another server’s p99 {:.1} ms",
            2 * count,
            trials.unwrap(),
            milliseconds(began),
            bot.cpu() - cpu,
            percentile(waits, 0.99)
        );
    }
}

async fn memory() {
    let (host, bot) = Host::with_guilds().await;
    print!("Memory: {:.1} MiB idle; after each 20,000 rolls:", bot.memory());
    for _ in 0..5 {
        host.drive(&bot, (20_000, GUILDS), roll, "rolls").await;
        print!(" {:.1}", bot.memory());
    }
    println!();
}

/// One thread, so that the stand-in leaves the bot the other cores. An argument picks one part.
#[tokio::main(flavor = "current_thread")]
async fn main() {
    let picked = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for part in ["commands", "scale", "rounds", "panels", "maps", "odds", "memory"]
        .into_iter()
        .filter(|part| picked.as_deref().is_none_or(|one| one == *part))
    {
        match part {
            "commands" => commands().await,
            "scale" => scale().await,
            "rounds" => rounds().await,
            "panels" => panels().await,
            "maps" => maps().await,
            "odds" => odds().await,
            _ => memory().await,
        }
    }
}
