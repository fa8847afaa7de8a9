//! Shapes and letters, drawn and saved as a PNG. Every picture is dark, and so reads alike in
//! Discord's light and dark themes.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use tiny_skia::{
    Color, FillRule, IntSize, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Rect, Stroke,
    StrokeDash, Transform,
};

pub type Rgb = [u8; 3];
/// Pixels across and down.
pub type Xy = [f32; 2];

pub const PAPER: Rgb = [0x1E, 0x21, 0x28];
pub const TRACK: Rgb = [0x33, 0x38, 0x44];
pub const INK: Rgb = [0xF2, 0xF4, 0xF8];
/// Blue and orange stay apart for the colour-blind.
pub const BLUE: Rgb = [0x4F, 0xB3, 0xE8];
pub const ORANGE: Rgb = [0xF5, 0xA6, 0x3C];

#[derive(Clone, Copy)]
pub enum Font {
    Small,
    Large,
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Rgb,
    pub width: f32,
    pub is_dashed: bool,
}

pub struct Canvas {
    pixmap: Pixmap,
    has_photograph: bool,
}

impl Font {
    fn height(self) -> RasterHeight {
        match self {
            Self::Small => RasterHeight::Size24,
            Self::Large => RasterHeight::Size32,
        }
    }

    /// Of so many letters.
    pub fn size(self, letters: usize) -> Xy {
        let letter = get_raster_width(FontWeight::Bold, self.height());
        [(letter * letters) as f32, self.height().val() as f32]
    }
}

impl Pen {
    pub const fn solid(colour: Rgb, width: f32) -> Self {
        Self { colour, width, is_dashed: false }
    }
}

impl Canvas {
    pub fn new([width, height]: Xy) -> Self {
        let mut pixmap = Pixmap::new(width as u32, height as u32).expect("a picture has a size");
        pixmap.fill(Color::from_rgba8(PAPER[0], PAPER[1], PAPER[2], u8::MAX));
        Self { pixmap, has_photograph: false }
    }

    pub fn rectangle(&mut self, [x, y]: Xy, [width, height]: Xy, colour: Rgb) {
        let area = Rect::from_xywh(x.round(), y.round(), width.round(), height.round());
        if let Some(area) = area.filter(|_| width.min(height) >= 0.5) {
            let paint = Paint { anti_alias: false, ..paint(colour) };
            self.pixmap.fill_rect(area, &paint, Transform::identity(), None);
        }
    }

    pub fn fill(&mut self, shape: Option<&Path>, colour: Rgb) {
        if let Some(shape) = shape {
            self.pixmap.fill_path(
                shape,
                &paint(colour),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }

    pub fn outline(&mut self, shape: Option<&Path>, Pen { colour, width, is_dashed }: Pen) {
        let dash = is_dashed.then(|| StrokeDash::new(vec![7.0, 6.0], 0.0)).flatten();
        let stroke = Stroke { width, dash, ..Stroke::default() };
        if let Some(shape) = shape {
            self.pixmap.stroke_path(shape, &paint(colour), &stroke, Transform::identity(), None);
        }
    }

    pub fn line(&mut self, from: Xy, to: Xy, pen: Pen) {
        self.outline(path([from, to]).finish().as_ref(), pen);
    }

    /// Dimmed, so that whatever is drawn over it stands out.
    pub fn paste(&mut self, picture: image::RgbaImage, [x, y]: Xy, width: f32) {
        let scale = width / picture.width() as f32;
        let size = IntSize::from_wh(picture.width(), picture.height());
        if let Some(pixmap) = size.and_then(|size| Pixmap::from_vec(picture.into_raw(), size)) {
            let quality = tiny_skia::FilterQuality::Bilinear;
            let paint = PixmapPaint { opacity: 0.6, quality, ..PixmapPaint::default() };
            let place = Transform::from_scale(scale, scale).post_translate(x, y);
            self.has_photograph = true;
            self.pixmap.draw_pixmap(0, 0, pixmap.as_ref(), &paint, place, None);
        }
    }

    /// `text` is ASCII, and `[x, y]` is its top left corner.
    pub fn write(&mut self, [x, y]: Xy, text: &str, font: Font, ink: Rgb) {
        let (width, letter) = (self.pixmap.width() as usize, font.size(1)[0] as usize);
        let glyphs = text.chars().map(|one| get_raster(one, FontWeight::Bold, font.height()));
        for (glyph, x) in glyphs.zip((x as usize..).step_by(letter)) {
            let lines =
                self.pixmap.data_mut().as_chunks_mut::<4>().0.chunks_mut(width).skip(y as usize);
            let rows = glyph.iter().flat_map(|glyph| glyph.rows()).zip(lines);
            let pixels = rows.flat_map(|(covers, row)| covers.iter().zip(row.iter_mut().skip(x)));
            for (&cover, pixel) in pixels.filter(|(cover, _)| **cover > 0) {
                let share = |value: u8, weight: u8| u32::from(value) * u32::from(weight);
                for (under, over) in pixel.iter_mut().zip(ink) {
                    *under = ((share(*under, 255 - cover) + share(over, cover)) / 255) as u8;
                }
            }
        }
    }

    pub fn write_centred(&mut self, [x, y]: Xy, text: &str, font: Font, ink: Rgb) {
        let [width, height] = font.size(text.len());
        self.write([x - width / 2.0, y - height / 2.0], text, font, ink);
    }

    /// A `note` is kept in the file under its key, as ASCII.
    pub fn png(&self, note: Option<(&str, String)>) -> Vec<u8> {
        let pixels = self.pixmap.data().as_chunks::<4>().0.iter();
        let pixels: Vec<Rgb> = pixels.map(|&[red, green, blue, _]| [red, green, blue]).collect();
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.pixmap.width(), self.pixmap.height());
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        // Flat colours and letters repeat themselves, which the fastest method makes no use of.
        if !self.has_photograph {
            encoder.set_filter(png::Filter::NoFilter);
            encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        }
        note.map_or(Ok(()), |(key, text)| encoder.add_text_chunk(key.to_owned(), text))
            .and_then(|()| encoder.write_header()?.write_image_data(pixels.as_flattened()))
            .expect("writing to memory cannot fail");
        bytes
    }
}

pub fn circle([x, y]: Xy, radius: f32) -> Option<Path> {
    PathBuilder::from_circle(x, y, radius)
}

/// A regular one, whose first corner is `turn` radians clockwise of due right.
pub fn polygon([x, y]: Xy, radius: f32, corners: u8, turn: f32) -> Option<Path> {
    let angle = |nth| turn + std::f32::consts::TAU * f32::from(nth) / f32::from(corners);
    let corner = |angle: f32| [x + radius * angle.cos(), y + radius * angle.sin()];
    let mut path = path((0..corners).map(angle).map(corner));
    path.close();
    path.finish()
}

fn path(points: impl IntoIterator<Item = Xy>) -> PathBuilder {
    let mut path = PathBuilder::new();
    for [x, y] in points {
        if path.is_empty() { path.move_to(x, y) } else { path.line_to(x, y) }
    }
    path
}

fn paint([red, green, blue]: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}
