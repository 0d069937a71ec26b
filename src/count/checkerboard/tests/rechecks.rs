//! The rechecks that a long run makes as it goes.

use super::job;
use crate::{
    Error,
    count::{
        checkerboard::{joins::KernelScratch, plain, recheck::Recheck, task::Task},
        colours::{ByColour, Colour},
    },
    run::{Job, UnitHandle},
};

#[test]
fn a_wrong_tally_stops_the_run() {
    let job = job(12);
    let (recheck, split) = (Recheck::draw(7, job.layout.unit(7)), job.layout.unit(7).whole.split);
    UnitHandle::detached(|handle| {
        let right = plain::tallies((split, 0), recheck.drawn, handle).unwrap();
        assert!(recheck.compare((split, 0), recheck.drawn, right, handle).is_ok());
        for colour in Colour::BOTH {
            let mut wrong = right;
            wrong[colour] += 1;
            let error = recheck.compare((split, 0), recheck.drawn, wrong, handle).unwrap_err();
            assert!(matches!(error, Error::Mismatch(text) if text.contains("unit 7")));
        }
    });
}

#[test]
fn every_unit_is_rechecked_from_22() {
    let (below, from) = (job(21), job(22));
    assert!((0..below.units()).all(|unit| below.recheck(unit).is_none()));
    assert!((0..from.units()).all(|unit| from.recheck(unit).is_some()));
}

/// Checks what a recheck chooses from its task. Returns whether it had to look past its draw.
fn looked_further(recheck: Recheck, task: &Task) -> bool {
    let is_filled = |columns| {
        let ByColour { black, white } = task.tallies(columns);
        black * white > 0
    };
    let chosen = recheck.chosen(task);
    assert_eq!(chosen[0], recheck.drawn.columns);
    let filled = chosen.iter().filter(|&&columns| is_filled(columns)).count();
    assert_eq!(filled, usize::from(task.columns.pairs().any(is_filled)), "{}", recheck.drawn);
    chosen.len() > 1
}

/// What holds for each unit holds for each shard, however many there are.
#[test]
fn every_unit_rechecks_its_draw_and_a_term_that_is_not_zero_if_its_task_has_one() {
    let (job, mut scratch, mut looking) = (job(16), KernelScratch::default(), Vec::new());
    for unit in 0..job.units() {
        let tasks = job.layout.unit(unit);
        let recheck = Recheck::draw(unit, tasks);
        let rows = recheck.drawn.rows;
        UnitHandle::detached(|handle| {
            let mut visit = |task: &Task| {
                if task.rows != rows {
                    assert!(recheck.chosen(task).is_empty());
                } else if looked_further(recheck, task) {
                    looking.push(unit);
                }
                recheck.run(task, handle)
            };
            job.tallies(tasks.whole).tasks(rows.odd, &mut scratch, handle, &mut visit).unwrap();
        });
    }
    for shards in 1..=16 {
        let looks = |shard| looking.iter().any(|unit| unit % shards == shard);
        assert!((0..shards).all(looks), "some of {shards} shards drew no zero");
    }
}
