//! What a failed call to Discord means for the next one.

use std::time::Duration;

use serenity::all::{HttpError, StatusCode};

const LONGEST_BACK_OFF: Duration = Duration::from_secs(600);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    /// Worth another try later.
    Passing,
    BadToken,
    MessageGone,
    ThreadArchived,
    /// Discord did as it was asked, now or before, whatever came back.
    AlreadyDone,
    /// The bot is not in that channel.
    NoAccess,
    /// No more commands can be registered for now.
    CommandsCapped,
    /// No retry will help.
    Lasting,
}

impl Failure {
    /// A bad token stops the gateway too, and what is pending goes out with the next one.
    pub fn leaves_it_pending(self) -> bool {
        matches!(self, Self::Passing | Self::BadToken)
    }

    pub fn of(error: &serenity::Error) -> Self {
        let serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) = error else {
            let is_unparsed = matches!(error, serenity::Error::Json(_));
            return if is_unparsed { Self::AlreadyDone } else { Self::Passing };
        };
        match (response.status_code, response.error.code) {
            (_, 10008) => Self::MessageGone,
            (_, 50083) => Self::ThreadArchived,
            (_, 30032 | 30034) => Self::CommandsCapped,
            (_, 40060) => Self::AlreadyDone,
            (_, 50001) => Self::NoAccess,
            (_, 20028 | 20029 | 30046 | 40062 | 130_000) | (StatusCode::TOO_MANY_REQUESTS, _) => {
                Self::Passing
            }
            (StatusCode::UNAUTHORIZED, _) => Self::BadToken,
            (status, _) if status.is_server_error() => Self::Passing,
            _ => Self::Lasting,
        }
    }
}

/// serenity's own words leave out the status, and whatever kept a request from being sent.
pub fn cause(error: serenity::Error) -> anyhow::Error {
    match error {
        serenity::Error::Http(HttpError::Request(error)) => error.without_url().into(),
        serenity::Error::Http(HttpError::UnsuccessfulRequest(response)) => {
            anyhow::anyhow!("the answer was {}: {}", response.status_code, response.error.message)
        }
        serenity::Error::Json(error) => {
            anyhow::Error::from(error).context("the answer cannot be read")
        }
        other => other.into(),
    }
}

/// One second after the first failure, and twice as long after each further one.
pub fn back_off(failures: u32) -> Duration {
    Duration::from_secs(2u64.saturating_pow(failures.saturating_sub(1))).min(LONGEST_BACK_OFF)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_double_up_to_ten_minutes() {
        assert_eq!(
            [1, 2, 3, 10, 11, u32::MAX].map(|n| back_off(n).as_secs()),
            [1, 2, 4, 512, 600, 600]
        );
    }
}
