//! Ranks the line sets of a split under constraints. The numbering of the units depends on this.

use super::{BAND, Split, possible_splits};
use crate::count::{
    checkerboard::{
        cases::{Cases, Direction},
        mirror::{Mirror, first_of_bracelet, tour},
        term::{ColumnPair, RankRange, RowPair, SetRank},
    },
    colours::{Colour, Parity, ParityLines, black_lines},
};
use std::sync::Arc;

/// A line set of a split under constraints.
struct RankedSet {
    set: ParityLines,
    /// The first set of its class.
    class: ParityLines,
    /// Its place in a tour of all the classes.
    place: usize,
    /// Whether the constraints let black fill it as a set of rows, and as a set of columns.
    for_rows: bool,
    for_columns: bool,
}

/// The sets of one parity that black can fill as rows or as columns, in order of rank: first those
/// that can be columns, and within each of the two groups in the order of the tour.
fn ranked_sets(n: usize, k: usize, parity: Parity, cases: &Cases) -> Vec<RankedSet> {
    let rows = cases.choices(Colour::Black, Direction::Rows, parity);
    let columns = cases.choices(Colour::Black, Direction::Columns, parity);
    let class_of = |set| if Mirror::exist_on(n) { first_of_bracelet(n, set) } else { set };
    let sets = ParityLines::all_of_size(black_lines(n, k, parity), parity.lines(n));
    let mut sets = Vec::from_iter(sets.filter(|&set| rows.allow(set) || columns.allow(set)));
    sets.sort_by_cached_key(|&set| class_of(set).bits() as usize);

    let mut ranked = Vec::new();
    for members in sets.chunk_by(|&a, &b| class_of(a) == class_of(b)) {
        let class = class_of(members[0]);
        let toured =
            if Mirror::exist_on(n) { tour(n, members, &|set| set) } else { members.into() };
        for set in toured {
            let (for_rows, for_columns) = (rows.allow(set), columns.allow(set));
            ranked.push(RankedSet { set, class, place: ranked.len(), for_rows, for_columns });
        }
    }
    ranked.sort_by_cached_key(|it| usize::from(!it.for_columns));
    ranked
}

impl Split {
    /// Every split that can hold a solution of these cases.
    pub fn all_under(n: usize, cases: Cases) -> Vec<Self> {
        let cases = Arc::new(cases);
        let has_terms = |split: &Self| {
            !split.bands.is_empty()
                && !split.tour.is_empty()
                && split.reach(SetRank(0)).pair_count() > 0
        };
        possible_splits(n).map(|k| Self::under(n, k, &cases)).filter(has_terms).collect()
    }

    fn under(n: usize, k: usize, cases: &Arc<Cases>) -> Self {
        let ranked = ColumnPair::from_fn(|parity| ranked_sets(n, k, parity, cases));
        let RowPair { even: re, odd: tour } = RowPair::from_fn(|parity| {
            let mut ranks = Vec::from_iter(
                (0..ranked[parity].len()).filter(|&at| ranked[parity][at].for_rows).map(SetRank),
            );
            ranks.sort_by_cached_key(|rank| ranked[parity][rank.0].place);
            ranks
        });
        let (mut bands, mut classes) = (Vec::<Vec<SetRank>>::new(), Vec::new());
        for class in re.chunk_by(|a, b| ranked.even[a.0].class == ranked.even[b.0].class) {
            let mut band = bands.pop_if(|last| last.len() < BAND).unwrap_or_default();
            band.extend(class);
            band.sort_by_cached_key(|rank| rank.0);
            bands.push(band);
        }
        for class in
            ranked.even.chunk_by(|a, b| (a.class, a.for_columns) == (b.class, b.for_columns))
        {
            let ranks = RankRange::from(classes.len()..classes.len() + class.len());
            classes.resize(ranks.end.0, ranks);
        }
        let ColumnPair { even: even_sets, odd: odd_sets } =
            ColumnPair::from_fn(|parity| ranked[parity].iter().map(|it| it.set).collect());
        let columns = ColumnPair::from_fn(|parity| {
            RankRange::from(0..ranked[parity].partition_point(|it| it.for_columns))
        });
        Self {
            n,
            k,
            even_sets,
            odd_sets,
            classes,
            bands,
            tour,
            cases: cases.clone(),
            columns: Some(columns),
        }
    }
}
