//! A bar chart of chances as a PNG, narrow enough to be read on a phone.

use itertools::Itertools;

use super::canvas::{BLUE, Canvas, Font, INK, ORANGE, Rgb, TRACK};
use super::message::{File, LONGEST_ALT, shortened};
use super::{Message, block, capitalised};

const WIDTH: f32 = 640.0;
const MARGIN: f32 = 16.0;
const LINE: f32 = 28.0;
const FONT: Font = Font::Small;
const SERIES: [Rgb; 2] = [BLUE, ORANGE];

/// A label in ASCII, and its one or two chances.
pub type Row = (String, Vec<f64>);

/// A chance that rounds to nothing or to everything, but is neither, says so.
pub fn percent(chance: f64) -> String {
    match 100.0 * chance {
        share if share > 1e-9 && share < 0.05 => "<0.1%".to_owned(),
        share if (99.95..100.0 - 1e-9).contains(&share) => ">99.9%".to_owned(),
        share => format!("{:.1}%", share.clamp(0.0, 100.0) + 0.0),
    }
}

/// The rows in words and as a picture, with `notes` under them. `second` says when a row's
/// second chance holds.
pub fn message(
    title: &str,
    headline: &str,
    rows: &[Row],
    second: &str,
    notes: &[String],
) -> Message {
    let figures = |(label, chances): &Row| {
        let shares = chances.iter().copied().map(percent).collect_vec();
        format!("{}: {}", capitalised(label), pair(&shares))
    };
    let has_second = rows.iter().any(|(_, chances)| chances.len() > 1);
    let key = has_second.then(|| format!("In brackets: {second}."));
    let lines = rows.iter().map(figures).chain(key).collect_vec();
    let alt = shortened(&format!("Bar chart. {title}. {}", lines.join("; ")), LONGEST_ALT);
    let file =
        File { name: "odds.png".to_owned(), bytes: draw(title, rows, second), alt: Some(alt) };
    let content = format!("{}\n\n{}", block(headline, lines), notes.join("\n"));
    Message { file: Some(file), ..Message::text(content) }
}

pub fn pair(shares: &[String]) -> String {
    let others = shares.iter().skip(1).map(|share| format!("({share})"));
    shares.first().cloned().into_iter().chain(others).join(" ")
}

fn draw(title: &str, rows: &[Row], second: &str) -> Vec<u8> {
    let width_of = |letters| FONT.size(letters)[0];
    let series = rows.iter().map(|(_, chances)| chances.len()).max().unwrap_or(1) as f32;
    let (top, pitch) = (MARGIN + LINE * series + MARGIN, LINE * series + MARGIN / 2.0);
    let mut canvas = Canvas::new([WIDTH, top + pitch * rows.len() as f32 + MARGIN / 2.0]);
    canvas.write([MARGIN, MARGIN], title, FONT, INK);
    let mut left = MARGIN;
    for (colour, name) in SERIES.into_iter().zip(["as it stands", second]).filter(|_| series > 1.0)
    {
        canvas.rectangle([left, MARGIN + LINE + 4.0], [16.0; 2], colour);
        canvas.write([left + 24.0, MARGIN + LINE], name, FONT, INK);
        left += 48.0 + width_of(name.len());
    }
    let longest = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    let left = 2.0 * MARGIN + width_of(longest.min(24));
    let span = WIDTH - left - 2.0 * MARGIN - width_of("100.0%".len());
    for (nth, (label, chances)) in rows.iter().enumerate() {
        let y = top + pitch * nth as f32;
        canvas.write([MARGIN, y + LINE * (series - 1.0) / 2.0], label, FONT, INK);
        for ((&chance, colour), y) in chances.iter().zip(SERIES).zip([y, y + LINE]) {
            canvas.rectangle([left, y + 2.0], [span, LINE - 6.0], TRACK);
            canvas.rectangle([left, y + 2.0], [span * chance as f32, LINE - 6.0], colour);
            canvas.write([left + span + MARGIN, y], &format!("{:>6}", percent(chance)), FONT, INK);
        }
    }
    canvas.png(None)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_certainty_is_shown_as_one() {
        assert_eq!(
            [0.0, 1e-5, 0.625, 0.99999, 1.0].map(percent),
            ["0.0%", "<0.1%", "62.5%", ">99.9%", "100.0%"]
        );
    }

    #[test]
    fn a_bar_is_as_long_as_its_chance() {
        let area = |chance| {
            let bytes = draw("Chance", &[("easy".to_owned(), vec![chance])], "");
            let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
            let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
            reader.next_frame(&mut pixels).unwrap();
            pixels.chunks(3).filter(|pixel| **pixel == SERIES[0]).count() as f64
        };
        assert_eq!(area(0.0), 0.0);
        assert!((area(0.25) / area(1.0) - 0.25).abs() < 0.005);
    }
}
