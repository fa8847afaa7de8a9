//! The bounds of the options that only these games have.

use std::ops::RangeInclusive;

use crate::rules::hit_points::Gauge;

pub const POINTS: RangeInclusive<i32> = 0..=Gauge::HIGHEST;
