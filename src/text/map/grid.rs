//! A map in letters, for a terminal.

use itertools::{Itertools, chain};

use super::Drawing;
use super::labels::{Labels, ascii};
use crate::rules::map::{SQUARE, column_name};

/// Of a longer side, only the columns or rows that hold something are shown.
const LONGEST_SIDE: i32 = 12;

pub fn of(Drawing { tokens, marks, headings, .. }: &Drawing, labels: &Labels) -> String {
    let marked = marks.iter().map(|mark| (mark.at.square(), format!("#{}", ascii(&mark.name))));
    let held = tokens.iter().map(|token| token.at.square()).zip(labels.short.clone());
    let cells = chain!(marked, held).into_group_map();
    let [columns, rows] = [0, 1].map(|axis| {
        let used = cells.keys().map(|square| square[axis]).sorted().dedup().collect_vec();
        match used[..] {
            [first, .., last] if last - first < LONGEST_SIDE => (first..=last).collect(),
            _ => used,
        }
    });
    let heading = |&column: &i32| match headings.get(column as usize) {
        Some(&heading) => heading.to_owned(),
        None => column_name(column).unwrap_or_else(|| format!("{}m", column * SQUARE)),
    };
    let row = |&row: &i32| {
        let name = (row >= 0 && headings.is_empty()).then(|| (row + 1).to_string());
        let cell =
            |&column: &i32| cells.get(&[column, row]).map_or(".".into(), |all| all.join(","));
        chain!([name.unwrap_or_default()], columns.iter().map(cell)).collect_vec()
    };
    let top = chain!([String::new()], columns.iter().map(heading)).collect_vec();
    let table = chain!([top], rows.iter().map(row)).collect_vec();
    let width = |column: usize| table.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths = (0..=columns.len()).map(width).collect_vec();
    let lines = table.iter().map(|row| {
        row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).join("  ")
    });
    let legend = labels.legend.iter().map(|(at, name)| format!("{} = {name}", labels.short[*at]));
    chain!(lines, [legend.format(", ").to_string()]).join("\n")
}
