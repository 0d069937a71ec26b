//! The worked example of `docs/domination-search.md`, computed again from the page's own tables.

use super::sets::{FINE, by_unit, canonical_sets};
use crate::{
    Cell, DominationRule, Placement, Simd,
    dominate::exact::{
        job::job,
        puzzle::{Goal, Puzzle},
        symmetry,
    },
    run::CodePath,
};

const N: i32 = 6;

/// The rows of the page's table that has this first heading, cell by cell.
fn table(first_heading: &str) -> Vec<Vec<String>> {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/domination-search.md");
    let page = std::fs::read_to_string(path).unwrap().replace('−', "-");
    let lines = page.lines().skip_while(|line| !line.starts_with(&format!("| {first_heading} |")));
    let cells = |line: &str| line.split('|').skip(1).map(|cell| cell.trim().to_owned()).collect();
    lines.skip(2).take_while(|line| line.starts_with('|')).map(cells).collect()
}

fn numbers(text: &str) -> Vec<i32> {
    text.split([' ', ',', '(', ')']).filter_map(|word| word.parse().ok()).collect()
}

/// The row, the column, d and s.
fn lines_of([r, c]: [i32; 2]) -> [i32; 4] {
    [r, c, c - r, c + r - (N - 1)]
}

fn cells_on(lines: &[i32]) -> Vec<[i32; 2]> {
    lines.iter().flat_map(|&r| lines.iter().map(move |&c| [r, c])).collect()
}

#[test]
fn the_nodes_have_the_gaps_on_the_page() {
    let nodes = table("node");
    assert_eq!(nodes.len(), 3);
    for node in nodes {
        let [empty_rows, empty_columns, occupied_rows, prices] =
            [1, 2, 3, 4].map(|column| numbers(&node[column]));
        let mut weighted = cells_on(&Vec::from_iter(0..N));
        weighted.retain(|cell| cell.iter().any(|&line| line == 0 || line == N - 1));
        weighted.retain(|[r, _]| !occupied_rows.contains(r));
        let (mut of_occupied, mut of_open) = (0, 0);
        for (family, price) in prices.iter().enumerate() {
            for line in if family < 2 { 0..N } else { 1 - N..N } {
                let load = weighted.iter().filter(|&&cell| lines_of(cell)[family] == line).count();
                let surplus = load as i32 - price;
                match family {
                    0 if occupied_rows.contains(&line) => of_occupied += surplus,
                    0 if empty_rows.contains(&line) => {}
                    1 if empty_columns.contains(&line) => {}
                    _ => of_open += surplus.max(0),
                }
            }
        }
        let (budget, weight) = (2 * prices.iter().sum::<i32>(), weighted.len() as i32);
        let gap = budget - weight + of_occupied + of_open;
        assert_eq!(numbers(&node[5..].join(" ")), [budget, weight, of_occupied, of_open, gap]);
    }
}

#[test]
fn the_leaf_has_the_covers_on_the_page_and_the_only_class() {
    let (bare, places) = (cells_on(&[0, 2, 4]), cells_on(&[1, 3, 5]));
    let covers =
        Vec::from_iter(table("cover").iter().map(|row| [1, 2, 3].map(|i| numbers(&row[i]))));
    // Each choice of three usable diagonals of one slope, with repeats, in increasing order.
    let triples = |family: usize| {
        let mut usable = Vec::from_iter(places.iter().map(|&cell| lines_of(cell)[family]));
        usable.sort_unstable();
        usable.dedup();
        let all = (0..125).map(|i| [i / 25, i / 5 % 5, i % 5].map(|place| usable[place]));
        Vec::from_iter(all.filter(|triple| triple.is_sorted()))
    };
    let (mut completed, mut is_used) = (Vec::new(), vec![false; covers.len()]);
    for (d, s) in triples(2).into_iter().flat_map(|d| triples(3).into_iter().map(move |s| (d, s))) {
        if !bare
            .iter()
            .map(|&cell| lines_of(cell))
            .all(|it| d.contains(&it[2]) || s.contains(&it[3]))
        {
            continue;
        }
        let within = |some: &[i32], all: &[i32]| some.iter().all(|line| all.contains(line));
        let cover = covers.iter().position(|cover| within(&cover[0], &d) && within(&cover[1], &s));
        let cover = cover.expect("the page lacks a cover");
        is_used[cover] = true;
        let squares: i32 = d.iter().chain(&s).map(|line| line * line).sum();
        if (d.iter().sum(), s.iter().sum(), squares) == (0, 3, 35) {
            completed.push((cover, s.to_vec()));
        }
    }
    assert_eq!(is_used, [true; 3]);
    let on_page = covers.iter().map(|cover| cover[2].clone()).enumerate();
    assert_eq!(completed, Vec::from_iter(on_page.filter(|(_, rising)| !rising.is_empty())));

    let queens = table("queen");
    let cell = |row: &Vec<String>| {
        let [r, c, d, s] = numbers(&row.join(" "))[..] else { panic!("{row:?}") };
        assert_eq!(lines_of([r, c]), [r, c, d, s]);
        Cell::at(r as usize, c as usize)
    };
    let set = Placement::new(N as u32, queens.iter().map(cell)).unwrap();
    assert!(symmetry::leads(&set) && set.images().len() == 4);
    let puzzle = Puzzle::square(N as usize, 3, DominationRule::Attacking);
    let job = job(puzzle, FINE, Goal::All, Simd::best(), CodePath::Run).unwrap();
    assert_eq!(canonical_sets(puzzle.board, by_unit(&*job)), [set.canonical()]);
}
