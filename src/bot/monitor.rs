//! `/health` and `/metrics`, for whatever watches the bot.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::get;
use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;
use tokio::net::TcpListener;

use super::Shared;
use super::gateway::Gateway;

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";

pub struct Metrics {
    registry: Registry,
    interactions: Family<[(&'static str, String); 1], Counter>,
    seconds: Histogram,
    pub faults: Counter,
    pending: Gauge,
}

type Watched = State<(Arc<Shared>, Gateway)>;

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("holotable");
        let seconds = Histogram::new(exponential_buckets(0.005, 2.0, 11));
        let (interactions, faults, pending) =
            (Family::default(), Counter::default(), Gauge::default());
        let help = "Commands, buttons and autocompletes served";
        registry.register("interactions", help, interactions.clone());
        let help = "From an interaction to the last of its answer";
        registry.register("interaction_seconds", help, seconds.clone());
        registry.register("faults", "Interactions that the bot failed", faults.clone());
        let help = "Results and trackers that Discord has yet to accept";
        registry.register("messages_owed", help, pending.clone());
        Self { registry, interactions, seconds, faults, pending }
    }

    pub fn count(&self, command: String, time: Duration) {
        self.interactions.get_or_create(&[("command", command)]).inc();
        self.seconds.observe(time.as_secs_f64());
    }
}

pub async fn listen(address: SocketAddr) -> Result<TcpListener> {
    let listener =
        TcpListener::bind(address).await.with_context(|| format!("cannot listen on {address}"))?;
    tracing::info!("serving /health and /metrics on {}", listener.local_addr()?);
    Ok(listener)
}

pub async fn serve(listener: TcpListener, shared: Arc<Shared>, gateway: Gateway) {
    let routes = Router::new().route("/health", get(health)).route("/metrics", get(metrics));
    if let Err(error) = axum::serve(listener, routes.with_state((shared, gateway))).await {
        tracing::error!("the monitor has stopped: {error}");
    }
}

async fn health(State((shared, gateway)): Watched) -> (StatusCode, &'static str) {
    if shared.runner.is_failing() {
        (StatusCode::SERVICE_UNAVAILABLE, "the last write to the database failed\n")
    } else if !gateway.is_connected().await {
        (StatusCode::SERVICE_UNAVAILABLE, "a shard is not connected\n")
    } else {
        (StatusCode::OK, "ok\n")
    }
}

async fn metrics(State((shared, _)): Watched) -> Result<impl IntoResponse, StatusCode> {
    let mut text = String::new();
    shared.metrics.pending.set(shared.outbox.backlog() as i64);
    encode(&mut text, &shared.metrics.registry).map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    Ok(([(CONTENT_TYPE, OPEN_METRICS)], text))
}
