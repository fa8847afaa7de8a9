//! The picture, from the ground up. Whatever a colour says, a shape or a sign says too.

use std::f32::consts::FRAC_PI_4;

use itertools::Itertools;

use super::labels::Labels;
use super::layout::{Layout, RADIUS, WIDTH};
use super::{Drawing, Landmark, Side, Target, Token, Wound};
use crate::rules::map::{SQUARE, column_name};
use crate::text::canvas::{
    BLUE, Canvas, Font, INK, ORANGE, PAPER, Pen, Rgb, TRACK, Xy, circle, polygon,
};

const GROUND: Rgb = [0x28, 0x2D, 0x37];
const RULE: Rgb = [0x48, 0x50, 0x60];
const PATCH: Rgb = [0x55, 0x5E, 0x72];
const FAINT: Rgb = [0xB4, 0xBC, 0xCA];
const MARK: Rgb = [0x9C, 0xD8, 0xB0];
const LILAC: Rgb = [0xD9, 0xCC, 0xF0];
/// The height of a line of the legend, and of the scale under the ground.
const ROW: f32 = 46.0;
const SCALE: f32 = 30.0;
/// Between two of the grid's labels.
const LEAST_GAP: f32 = 30.0;
const MOVE: Pen = Pen::solid(INK, 3.0);

/// An entry of the key, which has only what the picture uses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Sign {
    Wound(Wound),
    Hidden,
    Move,
    Shot,
}

pub fn paint(drawing @ Drawing { tokens, headings, .. }: &Drawing, labels: &Labels) -> Canvas {
    let (layout, signs) = (Layout::of(drawing), signs(tokens));
    let top = layout.corner[1] + layout.size[1] + if headings.is_empty() { SCALE } else { 8.0 };
    let key = top + ROW * labels.legend.len().div_ceil(2) as f32;
    let mut canvas = Canvas::new([WIDTH, key + SCALE * signs.len().div_ceil(4) as f32 + 8.0]);
    canvas.rectangle(layout.corner, layout.size, GROUND);
    if let Some((picture, metres)) = &drawing.background
        && let Some(pixels) = picture.pixels()
    {
        let width = *metres as f32 / SQUARE as f32 * layout.square[0];
        canvas.paste(pixels, layout.in_squares([-0.5; 2]), width);
    }
    if headings.is_empty() {
        grid(&mut canvas, &layout);
    } else {
        chart(&mut canvas, &layout, headings);
    }
    for (one, &middle) in tokens.iter().zip(&layout.tokens).filter(|_| headings.is_empty()) {
        tether(&mut canvas, layout.pixel(one.at), middle);
    }
    drawing.marks.iter().for_each(|one| mark(&mut canvas, &layout, one));
    for (one, &middle) in tokens.iter().zip(&layout.tokens).filter(|_| headings.is_empty()) {
        trails(&mut canvas, &layout, one, middle);
    }
    for (name, [x, y]) in &layout.names {
        let [width, height] = Font::Small.size(name.len());
        canvas.rectangle([x - width / 2.0 - 2.0, y - height / 2.0], [width + 4.0, height], GROUND);
        canvas.write_centred([*x, *y], name, Font::Small, MARK);
    }
    for ((one, &middle), label) in tokens.iter().zip(&layout.tokens).zip(&labels.short) {
        token(&mut canvas, one, middle, label);
    }
    legend(&mut canvas, top, tokens, labels);
    for (nth, &one) in signs.iter().enumerate() {
        let [column, row] = [nth % 4, nth / 4].map(|nth| nth as f32);
        sign(&mut canvas, one, [28.0 + column * WIDTH / 4.0, key + (row + 0.5) * SCALE + 2.0]);
    }
    canvas
}

/// Where squares are small, only every so many have a line and a label.
fn grid(canvas: &mut Canvas, layout: &Layout) {
    let Layout { corner, size, square: [square, _], .. } = *layout;
    let every = |gap: f32| {
        let mut steps = [1, 2, 5, 10, 20, 50, 100].into_iter();
        steps.find(|&step| step as f32 * square >= gap).unwrap_or(200)
    };
    for axis in [0, 1] {
        let [first, last] = layout.span(axis);
        let lines = |gap| (first..=last).filter(move |nth| nth % every(gap) == 0);
        let seen = |nth: i32, offset: f32, margin: f32| {
            let at = layout.in_squares([nth as f32 + offset; 2])[axis];
            (corner[axis] + margin..corner[axis] + size[axis] - margin).contains(&at).then_some(at)
        };
        for at in lines(LEAST_GAP / 2.0).filter_map(|nth| seen(nth, -0.5, 0.0)) {
            let (mut from, mut extent) = (corner, size);
            (from[axis], extent[axis]) = (at, 1.0);
            canvas.rectangle(from, extent, RULE);
        }
        for (nth, at) in lines(LEAST_GAP).filter_map(|nth| Some((nth, seen(nth, 0.0, 8.0)?))) {
            let (middle, name) = match axis {
                0 => ([at, corner[1] / 2.0], column_name(nth)),
                _ => ([corner[0] / 2.0, at], (nth >= 0).then(|| (nth + 1).to_string())),
            };
            canvas.write_centred(middle, &name.unwrap_or_default(), Font::Small, FAINT);
        }
        for nth in lines(2.4 * LEAST_GAP).filter(|_| axis == 0) {
            if let Some(at) = seen(nth, 0.0, 24.0) {
                let middle = [at, corner[1] + size[1] + SCALE / 2.0];
                canvas.write_centred(middle, &format!("{}m", nth * SQUARE), Font::Small, FAINT);
            }
        }
    }
}

fn chart(canvas: &mut Canvas, layout: &Layout, headings: &[&str]) {
    let Layout { corner, size, square, .. } = *layout;
    canvas.rectangle(corner, [square[0], size[1]], TRACK);
    for (column, heading) in headings.iter().enumerate() {
        let x = square[0] * column as f32;
        canvas.rectangle([x, corner[1]], [1.0, size[1]], RULE);
        canvas.write_centred([x + square[0] / 2.0, corner[1] / 2.0], heading, Font::Small, FAINT);
    }
    for row in 1..(size[1] / square[1]).round() as usize {
        canvas.rectangle([0.0, corner[1] + square[1] * row as f32], [WIDTH, 2.0], RULE);
    }
}

/// Cover is hatched.
fn mark(canvas: &mut Canvas, layout: &Layout, Landmark { at, gives_cover, .. }: &Landmark) {
    let ([x, y], half) = (layout.pixel(*at), (layout.square[0] / 2.0).clamp(10.0, 27.0));
    canvas
        .outline(polygon([x, y], half * 2f32.sqrt(), 4, FRAC_PI_4).as_ref(), Pen::solid(MARK, 2.0));
    for shift in [-1.0, 0.0, 1.0].map(|nth: f32| nth * half).into_iter().filter(|_| *gives_cover) {
        let [start, end] = [shift.max(0.0) - half, shift.min(0.0) + half];
        canvas.line([x + start, y + end], [x + end, y + start], Pen::solid(MARK, 2.0));
    }
}

/// A token that has had to make room shares a pale patch with the spot where it really stands.
fn tether(canvas: &mut Canvas, spot: Xy, middle: Xy) {
    const REACH: f32 = RADIUS + 8.0;
    if spot != middle {
        canvas.line(spot, middle, Pen::solid(PATCH, 2.0 * REACH));
        for end in [spot, middle] {
            canvas.fill(circle(end, REACH).as_ref(), PATCH);
        }
    }
}

/// Its last move and its shots, and a line to where it really stands.
fn trails(canvas: &mut Canvas, layout: &Layout, token: &Token, middle: Xy) {
    let spot = layout.pixel(token.at);
    if spot != middle {
        canvas.line(spot, middle, Pen::solid(INK, 4.0));
        canvas.fill(circle(spot, 5.0).as_ref(), INK);
    }
    if let Some(from) = token.came_from.map(|from| layout.pixel(from)) {
        canvas.fill(circle(from, 5.0).as_ref(), INK);
        arrow(canvas, [from, middle], RADIUS + 4.0, MOVE);
    }
    let pen = Pen { colour: colour(token.side), width: 2.0, is_dashed: true };
    for shot in &token.shots {
        match *shot {
            Target::Token(other) => {
                arrow(canvas, [middle, layout.tokens[other]], RADIUS + 4.0, pen)
            }
            Target::Ground(point) => {
                arrow(canvas, [middle, layout.pixel(point)], 14.0, pen);
                for turn in [0.0, FRAC_PI_4] {
                    canvas.fill(polygon(layout.pixel(point), 13.0, 4, turn).as_ref(), pen.colour);
                }
            }
        }
    }
}

/// Its tip stops `short` of the end.
fn arrow(canvas: &mut Canvas, [from, to]: [Xy; 2], short: f32, pen: Pen) {
    const HEAD: f32 = 8.0;
    let (across, down) = (to[0] - from[0], to[1] - from[1]);
    let (length, heading) = (across.hypot(down) - short - HEAD, down.atan2(across));
    if length > 0.0 {
        let head = [from[0] + length * heading.cos(), from[1] + length * heading.sin()];
        canvas.line(from, head, pen);
        canvas.fill(polygon(head, HEAD, 3, heading).as_ref(), pen.colour);
    }
}

fn colour(side: Side) -> Rgb {
    match side {
        Side::Players => BLUE,
        Side::Enemy => ORANGE,
        Side::Other => LILAC,
    }
}

/// The fallen and the hidden are hollow.
fn token(canvas: &mut Canvas, token: &Token, middle @ [x, y]: Xy, label: &str) {
    let shape = match token.side {
        Side::Players => circle(middle, RADIUS),
        Side::Enemy => polygon(middle, RADIUS * 1.3, 4, FRAC_PI_4),
        Side::Other => polygon(middle, RADIUS * 1.12, 6, 0.0),
    };
    let (colour, is_hollow) = (colour(token.side), token.is_hidden || token.wound == Wound::Down);
    canvas.outline(shape.as_ref(), Pen::solid(PAPER, 5.0));
    canvas.fill(shape.as_ref(), if is_hollow { PAPER } else { colour });
    if is_hollow {
        canvas.outline(shape.as_ref(), Pen { colour, width: 2.5, is_dashed: token.is_hidden });
    }
    let font = if label.len() <= 2 { Font::Large } else { Font::Small };
    canvas.write_centred(middle, label, font, if is_hollow { colour } else { PAPER });
    badge(canvas, token.wound, [x + RADIUS - 3.0, y - RADIUS + 2.0]);
}

fn badge(canvas: &mut Canvas, wound: Wound, middle @ [x, y]: Xy) {
    if wound == Wound::None {
        return;
    }
    canvas.fill(circle(middle, 12.0).as_ref(), PAPER);
    canvas.fill(circle(middle, 10.0).as_ref(), INK);
    let strokes: &[[f32; 4]] = match wound {
        Wound::None | Wound::Stunned => &[[-6.0, 0.0, 6.0, 0.0]],
        Wound::Wounded => &[[0.0, -7.0, 0.0, 2.0], [0.0, 4.0, 0.0, 7.5]],
        Wound::Down => &[[-5.0, -5.0, 5.0, 5.0], [-5.0, 5.0, 5.0, -5.0]],
    };
    for [left, top, right, bottom] in strokes {
        canvas.line([x + left, y + top], [x + right, y + bottom], Pen::solid(PAPER, 3.5));
    }
}

fn legend(canvas: &mut Canvas, top: f32, tokens: &[Token], labels: &Labels) {
    const LONGEST: usize = 21;
    for (nth, (at, name)) in labels.legend.iter().enumerate() {
        let [x, y] = [28.0 + (nth % 2) as f32 * WIDTH / 2.0, top + ((nth / 2) as f32 + 0.5) * ROW];
        let plain = Token { side: tokens[*at].side, ..Token::default() };
        token(canvas, &plain, [x, y], &labels.short[*at]);
        let name = &name[..name.len().min(LONGEST)];
        let font = if name.len() <= 17 { Font::Large } else { Font::Small };
        canvas.write([x + RADIUS + 8.0, y - font.size(0)[1] / 2.0], name, font, INK);
    }
}

fn signs(tokens: &[Token]) -> Vec<Sign> {
    let wounds = [Wound::Stunned, Wound::Wounded, Wound::Down].map(Sign::Wound);
    let is_used = |sign: &Sign| {
        tokens.iter().any(|token| match *sign {
            Sign::Wound(wound) => token.wound == wound,
            Sign::Hidden => token.is_hidden,
            Sign::Move => token.came_from.is_some(),
            Sign::Shot => !token.shots.is_empty(),
        })
    };
    wounds.into_iter().chain([Sign::Hidden, Sign::Move, Sign::Shot]).filter(is_used).collect_vec()
}

fn sign(canvas: &mut Canvas, sign: Sign, middle @ [x, y]: Xy) {
    let (ends, dashed) =
        ([[x - 20.0, y], [x + 16.0, y]], Pen { is_dashed: true, width: 2.0, ..MOVE });
    match sign {
        Sign::Wound(wound) => badge(canvas, wound, middle),
        Sign::Hidden => canvas.outline(circle(middle, 11.0).as_ref(), dashed),
        Sign::Move => arrow(canvas, ends, 0.0, MOVE),
        Sign::Shot => arrow(canvas, ends, 0.0, dashed),
    }
    let name = match sign {
        Sign::Wound(Wound::None | Wound::Stunned) => "stunned",
        Sign::Wound(Wound::Wounded) => "hurt",
        Sign::Wound(Wound::Down) => "down",
        Sign::Hidden => "hidden",
        Sign::Move => "move",
        Sign::Shot => "attack",
    };
    canvas.write([x + 22.0, y - 12.0], name, Font::Small, FAINT);
}
