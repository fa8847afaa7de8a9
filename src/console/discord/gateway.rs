//! The least of the gateway protocol that a client needs: hello, ready, heartbeats and events.

use axum::extract::ws::{Message, WebSocket};
use axum::extract::{State, WebSocketUpgrade};
use axum::response::Response;
use serde_json::{Value, json};

use super::{BOT, Discord, bot_user};

pub const DISPATCH: u64 = 0;
const HEARTBEAT: u64 = 1;
const IDENTIFY: u64 = 2;
const RESUME: u64 = 6;
const HELLO: u64 = 10;
pub const HEARTBEAT_ACK: u64 = 11;

pub async fn connect(State(discord): State<Discord>, upgrade: WebSocketUpgrade) -> Response {
    upgrade.on_upgrade(|socket| async move {
        converse(socket, discord).await;
    })
}

/// Ends, with `None`, when either side hangs up.
async fn converse(mut socket: WebSocket, discord: Discord) -> Option<()> {
    let mut frames = discord.frames.subscribe();
    let mut frame = json!({"op": HELLO, "d": {"heartbeat_interval": 41_250}});
    let mut sequence = 0;
    loop {
        if frame["op"] == DISPATCH {
            sequence += 1;
            frame["s"] = json!(sequence);
        }
        if !frame.is_null() {
            socket.send(Message::text(frame.to_string())).await.ok()?;
        }
        frame = tokio::select! {
            biased;
            heard = socket.recv() => reply_to(&heard?.ok()?, &discord),
            event = frames.recv() => event.unwrap_or_default(),
        };
    }
}

fn reply_to(heard: &Message, discord: &Discord) -> Value {
    let heard: Value =
        heard.to_text().ok().and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
    match heard["op"].as_u64() {
        Some(HEARTBEAT) => json!({"op": HEARTBEAT_ACK}),
        Some(IDENTIFY) => json!({"op": DISPATCH, "t": "READY", "d": {
            "v": 10, "user": bot_user(), "guilds": [], "session_id": "console",
            "resume_gateway_url": discord.gateway_url(), "application": {"id": BOT, "flags": 0},
        }}),
        Some(RESUME) => json!({"op": DISPATCH, "t": "RESUMED", "d": {}}),
        _ => Value::Null,
    }
}
