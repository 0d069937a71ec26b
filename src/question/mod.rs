//! What is asked. One value names a search, the folder of its job, and the row of its result.

mod constraints;
mod problem;
mod row_set;

pub use constraints::{Constraints, Turn};
pub use problem::Problem;
pub(crate) use problem::Purpose;
pub use row_set::RowSet;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::fmt;

/// A problem with its options, on one board.
///
/// As JSON it is the keys that identify a row of results, or the job in a journal's header. As text
/// it is the name of that job's folder.
///
/// ```
/// use queens::{DominationRule, Problem, Question};
///
/// let question = Question::new(Problem::one_set(DominationRule::Attacking, 26), 51);
/// assert_eq!(question.to_string(), "dominating-sets-51-queens-26");
/// let json = serde_json::to_string(&question).unwrap();
/// assert_eq!(json, r#"{"problem":"dominating-sets","queens":26,"n":51}"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Question {
    /// What is asked of the board.
    #[serde(flatten)]
    pub problem: Problem,
    /// The size of the board.
    pub n: u32,
}

impl Question {
    /// This problem on the n by n board.
    pub fn new(problem: Problem, n: u32) -> Self {
        Self { problem, n }
    }

    /// The question that a job's folder is named for, unless the name has only a checksum of it.
    pub(crate) fn of_folder(name: &str) -> Option<Self> {
        let words = Vec::from_iter(name.split('-'));
        let number = |word: &&str| word.parse::<u32>().ok();
        let (problem, rest) = words.split_at(words.iter().position(|word| number(word).is_some())?);
        let mut keys = json!({"problem": problem.join("-"), "n": number(&rest[0])});
        for option in rest[1..].chunk_by(|_, next| number(next).is_some()) {
            keys[option[0]] = option.get(1).map_or(json!(true), |value| json!(number(value)));
        }
        Self::deserialize(keys).ok().filter(|question| question.to_string() == name)
    }
}

/// By size first, as tables are.
impl Ord for Question {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        (self.n, &self.problem).cmp(&(other.n, &other.problem))
    }
}

impl PartialOrd for Question {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.problem.name(), self.n)?;
        if let Problem::Constrained(constraints) = &self.problem {
            // No file name has room for a thousand squares.
            return write!(
                f,
                "-{:08x}",
                crc32fast::hash(json!(constraints).to_string().as_bytes())
            );
        }
        self.problem.options().iter().try_for_each(|(key, value)| match value {
            Value::Bool(_) => write!(f, "-{key}"),
            Value::String(text) => write!(f, "-{key}-{text}"),
            number => write!(f, "-{key}-{number}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::DominationRule::{Attacking, Independent};

    #[test]
    fn a_folder_names_its_question_in_one_spelling() {
        for (name, problem, n) in [
            ("n-queens-20", Problem::NQueens, 20),
            ("independent-domination-8", Problem::Domination(Independent), 8),
            ("dominating-sets-51-queens-26", Problem::one_set(Attacking, 26), 51),
            (
                "independent-dominating-sets-9-queens-5-counted",
                Problem::DominatingSets { rule: Independent, queens: 5, counted: true },
                9,
            ),
        ] {
            assert_eq!(Question::of_folder(name), Some(Question::new(problem, n)));
        }
        for name in ["", "8", "slurm", "n-queens-08", "n-queens-8-old", "dominating-sets-9", "a-1"]
        {
            assert_eq!(Question::of_folder(name), None, "{name}");
        }
    }
}
