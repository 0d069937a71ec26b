//! A scene as a TikZ picture that fits a page.

use super::scene::{CROWN, Ink, Point, Scene, Shape, short};
use crate::report::Typesetting;

/// In centimetres: a cell's usual side, and the room on a page.
const CELL: f64 = 0.5;
const PAGE: Point = (12.0, 18.0);

fn colour(ink: Ink) -> String {
    format!("queens{}", ink.hex())
}

fn command(shape: &Shape, cell: f64) -> String {
    let at = |(x, y): Point| format!("({},{})", short(x), short(y));
    let length = |cells: f64| format!("{:.4}cm", cells * cell);
    match *shape {
        Shape::Square { corner, side, ink } => {
            format!("\\fill[{}] {} rectangle ++({side},{side});", colour(ink), at(corner))
        }
        Shape::Frame { corner, side, ink, width } => {
            format!(
                "\\draw[{}, line width={}] {} rectangle ++({side},{side});",
                colour(ink),
                length(width),
                at(corner)
            )
        }
        Shape::Line { ends, ink, width } => {
            format!(
                "\\draw[{}, line width={}] {};",
                colour(ink),
                length(width),
                ends.map(at).join(" -- ")
            )
        }
        Shape::Disc { centre, radius, ink } => {
            format!("\\fill[{}] {} circle[radius={}];", colour(ink), at(centre), length(radius))
        }
        Shape::Crown { centre: (x, y) } => {
            format!("\\fill {} -- cycle;", CROWN.map(|(dx, dy)| at((x + dx, y + dy))).join(" -- "))
        }
        Shape::Number { centre, number } => {
            format!(
                "\\node[white, inner sep=0, font=\\sffamily, scale={}] at {} {{{number}}};",
                short(1.5 * cell),
                at(centre)
            )
        }
    }
}

pub(super) fn render(scene: &Scene, typesetting: &Typesetting) -> String {
    let cell = CELL.min(PAGE.0 / scene.size.0).min(PAGE.1 / scene.size.1);
    let (mut tikz, after) = typesetting.around("figure", "tikz");
    tikz += &format!("\\begin{{tikzpicture}}[x={cell:.4}cm, y=-{cell:.4}cm]\n");
    tikz.extend(
        Ink::ALL.map(|ink| format!("\\definecolor{{{}}}{{HTML}}{{{}}}\n", colour(ink), ink.hex())),
    );
    tikz.extend(scene.shapes.iter().map(|shape| command(shape, cell) + "\n"));
    tikz + "\\end{tikzpicture}\n" + &after
}
