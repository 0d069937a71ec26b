//! The worked example of `docs/checkerboard.md`, read from the page and computed again.

use super::{agreed_terms, job, numbering::terms_before_symmetry, unit_values};
use crate::{
    count::{
        checkerboard::{
            WEIGHT_SCALE,
            split::Split,
            term::{SetRank, SumTerm},
            units::TaskBlock,
        },
        colours::{ByColour, Parity},
    },
    run::Job,
};

const N: usize = 8;
const PAGE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/checkerboard.md"));

/// The body of the page's table whose header starts so.
fn table(header: &str) -> Vec<&'static str> {
    let from_header = PAGE.lines().skip_while(|line| !line.starts_with(header));
    from_header.skip(2).take_while(|line| line.starts_with('|')).collect()
}

/// A set as the page writes it: the numbers of its lines, side by side.
fn digits(split: &Split, parity: Parity, rank: SetRank) -> String {
    split.set(parity, rank).positions().map(|position| parity.line(position).to_string()).collect()
}

#[test]
fn the_page_has_the_splits_of_8() {
    let layout = job(N).layout;
    let row = |split: &Split| {
        let (k, ByColour { black, white }) = (split.k, split.queens());
        let ranks = Vec::from_iter(split.ranks(Parity::Even).iter());
        let list = |parity, ranks: &[SetRank]| {
            Vec::from_iter(ranks.iter().map(|&rank| digits(split, parity, rank))).join(" ")
        };
        let classes = ranks.chunk_by(|&a, &b| split.class(a) == split.class(b));
        let classes = Vec::from_iter(classes.map(|class| list(Parity::Even, class))).join("; ");
        let tour = list(Parity::Odd, &split.tour);
        let bands = layout.bands().filter(|band| band.whole.split.k == k);
        let kept: usize = bands.map(|band| agreed_terms(band.whole, band.odd_rows).len()).sum();
        let all = terms_before_symmetry(split);
        format!("| {k} | {black} + {white} | {classes} | {tour} | {all} | {kept} |")
    };
    assert_eq!(table("| k | queens"), Vec::from_iter(layout.splits.iter().map(row)));
}

#[test]
fn the_page_has_every_term_of_8_that_is_not_zero() {
    let (job, mut rows) = (job(N), Vec::new());
    for unit in 0..job.units() {
        let TaskBlock { whole, odd_rows, .. } = job.layout.unit(unit);
        for counted in agreed_terms(whole, odd_rows).iter().filter(|term| term.product() > 0) {
            let (split, SumTerm { rows: r, columns: c }) = (whole.split, counted.term);
            let [re, ro] = Parity::BOTH.map(|parity| digits(split, parity, r[parity]));
            let [ce, co] = Parity::BOTH.map(|parity| digits(split, parity, c[parity]));
            let (ByColour { black, white }, weight) = (counted.tallies, split.weight(counted.term));
            rows.push(format!(
                "| {unit} | {re} | {ro} | {ce} | {co} | {black} | {white} | {weight} | {} |",
                counted.product() * weight
            ));
        }
    }
    assert_eq!(table("| unit | Re"), rows);
}

#[test]
fn the_page_has_the_sums_of_8() {
    let job = job(N);
    let sums = unit_values(&job, 0..job.units());
    let total: u128 = sums.iter().sum();
    let sums = Vec::from_iter(sums.iter().map(u128::to_string)).join(" + ");
    let line = format!("Q({N}) = ({sums}) / {WEIGHT_SCALE} = {}", total / WEIGHT_SCALE);
    assert!(PAGE.contains(&line), "{line}");
}
