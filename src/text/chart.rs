//! A bar chart of chances as a PNG, narrow enough to be read on a phone.

use itertools::Itertools;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use super::message::{File, shortened};
use super::{Message, block, capitalised};

type Colour = [u8; 3];

const LONGEST_ALT: usize = 1024;
const WIDTH: usize = 640;
const MARGIN: usize = 16;
const LINE: usize = 28;
const FONT: (FontWeight, RasterHeight) = (FontWeight::Regular, RasterHeight::Size24);
const LETTER: usize = get_raster_width(FONT.0, FONT.1);
const PAPER: Colour = [0x1E, 0x21, 0x28];
const TRACK: Colour = [0x33, 0x38, 0x44];
const INK: Colour = [0xF2, 0xF4, 0xF8];
/// Blue and orange stay apart for the colour-blind.
const SERIES: [Colour; 2] = [[0x4F, 0xB3, 0xE8], [0xF5, 0xA6, 0x3C]];

/// A label in ASCII, and its one or two chances.
pub type Row = (String, Vec<f64>);

struct Canvas(Vec<Colour>);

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
    let series = rows.iter().map(|(_, chances)| chances.len()).max().unwrap_or(1);
    let (top, pitch) = (MARGIN + LINE * series + MARGIN, LINE * series + MARGIN / 2);
    let height = top + pitch * rows.len() + MARGIN / 2;
    let mut canvas = Canvas(vec![PAPER; WIDTH * height]);
    canvas.write((MARGIN, MARGIN), title);
    let mut left = MARGIN;
    for (colour, name) in SERIES.into_iter().zip(["as it stands", second]).filter(|_| series > 1) {
        canvas.fill((left, MARGIN + LINE + 4), (16, 16), colour);
        canvas.write((left + 24, MARGIN + LINE), name);
        left += 48 + LETTER * name.len();
    }
    let left =
        2 * MARGIN + LETTER * rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0).min(24);
    let span = WIDTH - left - 2 * MARGIN - LETTER * "100.0%".len();
    for ((label, chances), y) in rows.iter().zip((top..).step_by(pitch)) {
        canvas.write((MARGIN, y + LINE * (series - 1) / 2), label);
        for ((&chance, colour), y) in chances.iter().zip(SERIES).zip((y..).step_by(LINE)) {
            canvas.fill((left, y + 2), (span, LINE - 6), TRACK);
            canvas.fill((left, y + 2), ((span as f64 * chance).round() as usize, LINE - 6), colour);
            canvas.write((left + span + MARGIN, y), &format!("{:>6}", percent(chance)));
        }
    }
    canvas.encode(height).expect("writing to memory cannot fail")
}

impl Canvas {
    fn fill(&mut self, (x, y): (usize, usize), (width, height): (usize, usize), colour: Colour) {
        for row in self.0.chunks_mut(WIDTH).skip(y).take(height) {
            row.iter_mut().skip(x).take(width).for_each(|pixel| *pixel = colour);
        }
    }

    fn write(&mut self, (x, y): (usize, usize), text: &str) {
        let glyphs = text.chars().map(|letter| get_raster(letter, FONT.0, FONT.1));
        for (glyph, x) in glyphs.zip((x..).step_by(LETTER)) {
            let rows =
                glyph.iter().flat_map(|glyph| glyph.rows()).zip(self.0.chunks_mut(WIDTH).skip(y));
            let pixels = rows.flat_map(|(covers, row)| covers.iter().zip(row.iter_mut().skip(x)));
            for (&cover, pixel) in pixels {
                let share = |value: u8, weight: u8| u32::from(value) * u32::from(weight);
                let blend = |under, over| (share(under, 255 - cover) + share(over, cover)) / 255;
                *pixel = std::array::from_fn(|channel| blend(pixel[channel], INK[channel]) as u8);
            }
        }
    }

    fn encode(&self, height: usize) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        encoder.write_header()?.write_image_data(self.0.as_flattened())?;
        Ok(bytes)
    }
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
