//! The reductions give one answer, whichever way they are run.

use super::*;
use crate::{
    Cell,
    DominationRule::{self, Attacking, Independent},
    Error, Method, Placement, Problem, Question, Runner, SavedRun, Shard,
};

fn search(problem: Problem, n: u32) -> Search {
    Search::new(Question::new(problem, n))
}

/// What an answer says, without its provenance.
fn gist(answer: &Answer) -> (Question, Option<Placement>, Option<Vec<Placement>>) {
    (answer.question(), answer.witness().cloned(), answer.sets())
}

/// The dominating sets of each size from 0, by trying every set of up to `most` cells.
fn every_set(n: u32, most: usize, rule: DominationRule) -> Vec<Vec<Placement>> {
    let all = (0..1u32 << (n * n)).filter(|bits| bits.count_ones() as usize <= most).map(|bits| {
        let cells = (0..n * n).filter(|i| bits >> i & 1 == 1);
        Placement::new(n, cells.map(|i| Cell { row: i / n, column: i % n })).unwrap()
    });
    let mut by_size = vec![Vec::new(); most + 1];
    all.filter(|set| set.dominates(rule)).for_each(|set| by_size[set.cells().len()].push(set));
    by_size.iter_mut().for_each(|sets| sets.sort_unstable());
    by_size
}

#[test]
fn every_number_of_queens_has_the_sets_that_the_definition_gives() {
    for (n, most, rule) in [(1, 2), (2, 5), (3, 10), (4, 6), (5, 5)]
        .into_iter()
        .flat_map(|(n, most)| [(n, most, Independent), (n, most, Attacking)])
    {
        for (queens, sets) in (0..).zip(every_set(n, most, rule)).skip(1) {
            let one = search(Problem::one_set(rule, queens), n);
            let witness = one.run(&Runner::new()).unwrap().witness().cloned();
            assert!(
                witness.as_ref().map_or(sets.is_empty(), |set| sets.contains(set)),
                "{}",
                one.question()
            );
            match one.classes(true).run(&Runner::new()) {
                Err(Error::Invalid(_)) => assert!(rule == Attacking && queens > n),
                counted => assert_eq!(counted.unwrap().sets(), Some(sets), "{queens} on {n}"),
            }
        }
    }
}

#[test]
fn journals_shards_and_threads_change_no_answer() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let mut searches = vec![
        search(Problem::Domination(Attacking), 33),
        search(Problem::Domination(Independent), 34),
    ];
    for (n, rule, classes) in [
        (3, Attacking, true),
        (8, Attacking, false),
        (9, Independent, true),
        (11, Independent, false),
        (12, Attacking, true),
        (14, Independent, false),
    ] {
        let problems = [
            Problem::Domination(rule),
            Problem::one_set(rule, n / 2),
            Problem::one_set(rule, n / 2 + 1),
        ];
        searches.extend(problems.map(|problem| search(problem, n).classes(classes)));
    }
    for search in searches {
        let plain = gist(&search.run(&Runner::new()).unwrap());
        let folder = tempfile::tempdir().unwrap();
        let runner = Runner::new().pool(&pool).checkpoint(folder.path());
        for index in [2, 0, 1] {
            search.run_shard(&runner, Shard::new(index, 3).unwrap()).unwrap();
        }
        let run = SavedRun::open([&folder]).unwrap();
        assert!(run.missing_shards(3).is_empty());
        assert_eq!(
            Vec::from_iter(run.merge(&runner).unwrap().iter().map(gist)),
            std::slice::from_ref(&plain)
        );
        assert_eq!(gist(&search.run(&runner).unwrap()), plain);
        assert!(
            run.audit(&runner, 8, 1).unwrap().iter().all(|audit| audit.discrepancies.is_empty())
        );
    }
}

#[test]
fn bounds_enclose_the_minimum() {
    for (n, rule) in (1..=14).flat_map(|n| [(n, Independent), (n, Attacking)]) {
        let minimum = Dominate::new(n).rule(rule).run(&Runner::new()).unwrap().queens;
        let Answer::Bounds(bounds) =
            search(Problem::DominationBounds(rule), n).run(&Runner::new()).unwrap()
        else {
            panic!("bounds are due");
        };
        assert_eq!((bounds.at_least, bounds.at_most()), (minimum, minimum), "{n}");
        assert!(bounds.witness.dominates(rule));
    }
}

#[test]
fn a_given_set_is_credited_only_while_the_answer_rests_on_it() {
    let set_of = |queens| {
        search(Problem::one_set(Attacking, queens), 8)
            .run(&Runner::new())
            .unwrap()
            .witness()
            .unwrap()
            .clone()
    };
    let minimum = |set| match search(Problem::Domination(Attacking), 8)
        .witness(set, "a reader")
        .run(&Runner::new())
    {
        Ok(Answer::Minimum(found)) => Ok((found.queens, found.credit)),
        other => other.map(|answer| panic!("{answer:?}")),
    };
    assert_eq!(minimum(set_of(5)).unwrap(), (5, Some("a reader".to_owned())));
    assert_eq!(minimum(set_of(7)).unwrap(), (5, None));
    let short = Placement::new(8, set_of(5).cells()[1..].iter().copied()).unwrap();
    assert!(matches!(minimum(short), Err(Error::Mismatch(text)) if text.contains("uncovered")));
}

#[test]
fn auto_goes_on_by_the_method_of_its_journal() {
    for method in Method::all() {
        let folder = tempfile::tempdir().unwrap();
        let runner = Runner::new().checkpoint(folder.path());
        Count::new(12).method(method).run_shard(&runner, Shard::new(0, 2).unwrap()).unwrap();
        let counted = Count::new(12).run(&runner).unwrap();
        assert_eq!(
            (counted.solutions, counted.provenance.method.as_str()),
            (14_200, method.name())
        );
    }
}

#[test]
fn the_library_names_no_flag() {
    let too_little = Count::new(24).run(&Runner::new().memory_limit(1));
    let errors = [
        too_little.map(drop),
        Count::new(8).method(Method::Checkerboard).mirror(false).run(&Runner::new()).map(drop),
        Count::new(8).run_shard(&Runner::new(), Shard::WHOLE),
        crate::rings::Rings::new(40).run(&Runner::new().memory_limit(2_000_000)).map(drop),
        SavedRun::open([tempfile::tempdir().unwrap()]).map(drop),
        crate::PlacementReader::new().read("1,2").map(drop),
        crate::results::parse("n,solutions").map(drop),
    ];
    for error in errors.map(Result::unwrap_err) {
        assert!(!error.to_string().contains("--"), "{error}");
    }
}

#[test]
fn threads_that_share_units_get_the_records_of_one_thread() {
    let black_rows = crate::Constraints::new().black_rows(crate::RowSet::new(23, 0x66667).unwrap());
    for (search, shards) in [
        (Search::from(Count::new(20)), 1000),
        (Count::new(22).into(), 1000),
        (Count::new(23).under(black_rows), 1),
        (Count::new(21).method(Method::RowGroups).into(), 3000),
        (Count::new(16).split_depth(2).into(), 100),
    ] {
        let records = |threads| {
            let folder = tempfile::tempdir().unwrap();
            let runner = Runner::new().up_to_threads(threads).checkpoint(folder.path());
            search.run_shard(&runner, Shard::new(shards * 2 / 3, shards).unwrap()).unwrap();
            let index = runner.checkpoints().index(search.question()).unwrap();
            let values = Vec::from_iter(
                index.recorded().map(|(unit, _)| index.value(unit).unwrap().to_owned()),
            );
            (values, index.provenance().threads)
        };
        let ((alone, _), (shared, threads)) = (records(1), records(16));
        assert_eq!(alone, shared, "{}", search.question());
        assert!(
            threads > alone.len() && alone.iter().any(|value| value != "0"),
            "{}: {threads} {alone:?}",
            search.question()
        );
    }
}

#[test]
fn an_estimate_for_a_server_allows_for_its_shared_cores() {
    let estimate = |threads, machine: crate::Machine| {
        let runner = Runner::new().up_to_threads(threads).machine(machine);
        let deadline = std::time::Instant::now() + std::time::Duration::from_secs(1);
        let search = Search::from(Count::new(20).method(Method::RowGroups));
        let estimate = search.estimate(&runner.deadline(deadline)).unwrap();
        (estimate.core_hours * 3600.0 / estimate.seconds, estimate.machine.cores)
    };
    // Each of these is the speed-up over one thread, and the cores that were assumed.
    let (with_siblings, cores) = estimate(128, crate::Machine::new(128, 64));
    assert!((72.0..=80.0).contains(&with_siblings) && cores == 64, "{with_siblings}");
    let (planned_on_a_laptop, cores) = estimate(128, crate::Machine::new(8, 4));
    assert!(
        (115.0..=128.0).contains(&planned_on_a_laptop) && cores == 128,
        "{planned_on_a_laptop}"
    );
}
