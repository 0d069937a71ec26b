//! The worked example of `docs/row-groups.md`, computed again and looked for on the page.

use super::{super::tables::Tables, job};
use crate::{
    count::colours::{Colour, Parity, ParityLines},
    run::UnitHandle,
};

const PAGE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/row-groups.md"));

/// Sets as the page writes them: the numbers of each one's lines, side by side.
fn digits(parity: Parity, sets: &[ParityLines]) -> String {
    let digits =
        |set: &ParityLines| String::from_iter(set.positions().map(|i| parity.line(i).to_string()));
    Vec::from_iter(sets.iter().map(digits)).join(" ")
}

#[test]
fn the_page_has_the_groups_and_the_tiles_of_n_10() {
    let job = job(10);
    let [tiling] = &job.tilings[..] else { panic!("there is one split") };
    let mut lines = Vec::new();
    for (colour, name) in [(Colour::White, "white"), (Colour::Black, "black")] {
        let parity = colour.crossing(Parity::Odd);
        for group in &tiling.split.groups[colour] {
            let [core, members] =
                [&[group.value.core], &group.value.members[..]].map(|sets| digits(parity, sets));
            let core = if core.is_empty() { "none".into() } else { core };
            lines.push(format!("| {name} | {} | {core} | {members} |", group.rank));
        }
    }
    for number in 0..tiling.len() {
        let (tile, mut sum) = (tiling.tile(number), 0);
        let walked = UnitHandle::detached(|handle| {
            Tables::default().walk(&tile, &mut job.counter(), handle, &mut |terms| {
                terms.sum().map(|more| sum += more)
            })
        });
        walked.unwrap();
        let [re, ro] = [Colour::White, Colour::Black].map(|colour| {
            let sets =
                Vec::from_iter(tile.members[colour].clone().map(|i| tile.black_rows(colour, i)));
            digits(colour.crossing(Parity::Odd), &sets)
        });
        lines.push(format!(
            "| {number} | {re} | {ro} | {} | {sum} |",
            digits(Parity::Even, &tile.even_columns)
        ));
    }
    assert!(lines.iter().all(|line| PAGE.lines().any(|it| it == line)), "\n{}", lines.join("\n"));
}
