//! Reads placements as users type them, and refuses to guess where two readings are possible.

use super::drawn;
use crate::{
    failure::{Outcome, refuse},
    input::{excerpt, is_digits},
};
use clap::ValueEnum;
use queens::{Cell, Placement};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Form {
    Auto,
    Columns,
    Cells,
    Chess,
    Board,
}

pub struct Reader {
    pub form: Form,
    pub size: Option<u32>,
    /// A dominating set does not tell the size of its board, as an n-queens solution does.
    pub dominating: bool,
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c.is_whitespace() || ",;()[]{}\"'".contains(c))
        .filter(|word| !word.is_empty())
}

fn number(word: &str) -> Outcome<u32> {
    match word.parse() {
        Ok(number) if number <= *Placement::SIZES.end() => Ok(number),
        _ => {
            refuse!("{} is not a row or column from 0 to {}", excerpt(word), Placement::SIZES.end())
        }
    }
}

impl Reader {
    /// Calls `take` with each placement in `text`, its first line, and how it was read.
    pub fn each(&self, text: &str, mut take: impl FnMut(usize, Placement, &str)) -> Outcome {
        let numbered =
            (1..).zip(text.lines().map(|line| line.split('#').next().unwrap_or_default().trim()));
        let lines = numbered.filter(|(_, line)| !line.is_empty());
        let Some((first, _)) = lines.clone().next() else { refuse!("there is no placement in it") };
        if self.form == Form::Board
            || (self.form == Form::Auto && drawn::is_drawn(lines.clone().map(|(_, line)| line)))
        {
            return drawn::each(lines, self.size, |line, placement| {
                take(line, placement, "a drawn board")
            });
        }
        // One queen on each line, or lines inside one pair of brackets, are one placement.
        let joined = Vec::from_iter(lines.clone().map(|(_, line)| line)).join("\n");
        let counts =
            || lines.clone().map(|(_, line)| words(line).count()).filter(|&count| count > 0);
        let all_pairs = counts().count() > 1
            && counts().all(|count| count == 2)
            && words(&joined).all(is_digits);
        let open_bracket = lines
            .clone()
            .take(1)
            .any(|(_, line)| line.matches(['[', '(']).count() > line.matches([']', ')']).count());
        if all_pairs || open_bracket || counts().all(|count| count == 1) {
            let form = if all_pairs && self.form == Form::Auto { Form::Cells } else { self.form };
            let (placement, how) = self.one(&joined, form)?;
            take(first, placement, &how);
            return Ok(());
        }
        for (number, line) in lines {
            let (placement, how) = self
                .one(line, self.form)
                .map_err(|failure| failure.at(format_args!("line {number}")))?;
            take(number, placement, &how);
        }
        Ok(())
    }

    fn one(&self, text: &str, form: Form) -> Outcome<(Placement, String)> {
        let form = if form == Form::Auto { self.guess(text)? } else { form };
        if words(text).next().is_none() && self.size.is_none() {
            refuse!("there is no queen in it");
        }
        if form == Form::Chess {
            return Ok((self.chess(text)?, "chess squares".to_owned()));
        }
        let numbers = words(text).map(number).collect::<Outcome<Vec<u32>>>()?;
        let origin = u32::from(!numbers.contains(&0));
        let (cells, n, name): (Vec<Cell>, _, _) = if form == Form::Columns {
            let cells =
                (0..).zip(&numbers).map(|(row, column)| Cell { row, column: column - origin });
            (cells.collect(), self.size.unwrap_or(numbers.len() as u32), "columns")
        } else {
            let (pairs, []) = numbers.as_chunks() else {
                refuse!("cells are pairs, but there are {} numbers", numbers.len())
            };
            let cells = Vec::from_iter(
                pairs
                    .iter()
                    .map(|[row, column]| Cell { row: row - origin, column: column - origin }),
            );
            let n = self.size_for(&cells)?;
            (cells, n, "cells")
        };
        if origin == 0 && numbers.contains(&n) && n > 0 {
            refuse!("it has both 0 and {n}, so on {n} x {n} it counts neither from 0 nor from 1");
        }
        Ok((Placement::new(n, cells)?, format!("{name} counted from {origin}")))
    }

    fn guess(&self, text: &str) -> Outcome<Form> {
        if text.contains(|c: char| c.is_ascii_alphabetic()) {
            return Ok(Form::Chess);
        }
        let inner = text
            .trim_matches(|c: char| c.is_whitespace() || "[({".contains(c) || "])}".contains(c));
        let mut groups = inner
            .split(|c: char| c.is_whitespace() || c == ';')
            .map(|group| group.trim_end_matches(','))
            .filter(|group| !group.is_empty());
        let paired = groups.clone().all(|group| words(group).count() == 2);
        let semicolons = inner.contains(';')
            && inner.split(';').all(|group| matches!(words(group).count(), 0 | 2));
        let lone_pair = words(inner).count() == 2 && inner.contains(',');
        if lone_pair && !self.dominating && self.size.is_none_or(|n| n == 2) {
            refuse!("{} is ambiguous, one cell or two columns: add --input-format", excerpt(text));
        }
        if !paired && !semicolons && !inner.contains(['[', '(', '{']) && !lone_pair {
            if groups.clone().count() > 1 && groups.any(|group| words(group).count() == 2) {
                refuse!(
                    "{} is ambiguous, with both pairs and lone numbers: add --input-format",
                    excerpt(text)
                );
            }
            return Ok(Form::Columns);
        }
        Ok(Form::Cells)
    }

    fn size_for(&self, cells: &[Cell]) -> Outcome<u32> {
        match self.size {
            Some(n) => Ok(n),
            None if self.dominating => refuse!(
                "the size of the board is ambiguous, since its last lines may be empty: add --size"
            ),
            None => Ok(cells
                .iter()
                .map(|cell| cell.row.max(cell.column) + 1)
                .fold(cells.len() as u32, u32::max)),
        }
    }

    /// Files are letters, going on with `aa` after `z`, and rank 1 is the bottom row.
    fn chess(&self, text: &str) -> Outcome<Placement> {
        let square = |word: &str| {
            let (file, rank) =
                word.split_at(word.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(word.len()));
            let file = file.strip_prefix('Q').filter(|rest| !rest.is_empty()).unwrap_or(file);
            let Some(rank) =
                number(rank).ok().filter(|&rank| rank > 0 && (1..=2).contains(&file.len()))
            else {
                refuse!("{} is neither a number nor a chess square such as a1", excerpt(word));
            };
            let file = file.bytes().fold(0, |file, letter| {
                26 * file + u32::from(letter.to_ascii_lowercase() - b'a') + 1
            });
            Ok(Cell { row: rank - 1, column: file - 1 })
        };
        let upside_down = words(text).map(square).collect::<Outcome<Vec<Cell>>>()?;
        let n = self.size_for(&upside_down)?;
        if let Some((word, _)) =
            words(text).zip(&upside_down).find(|(_, cell)| cell.row.max(cell.column) >= n)
        {
            refuse!("square {word} is off the {n} x {n} board");
        }
        Ok(Placement::new(
            n,
            upside_down.into_iter().map(|cell| Cell { row: n - 1 - cell.row, ..cell }),
        )?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, size: Option<u32>, dominating: bool) -> Outcome<Vec<String>> {
        let mut all = Vec::new();
        let reader = Reader { form: Form::Auto, size, dominating };
        reader
            .each(text, |_, placement, _| all.push(format!("{}: {placement}", placement.size())))?;
        Ok(all)
    }

    #[test]
    fn every_form_gives_the_same_queens() {
        for text in [
            "2 4 1 3",
            "\n[2, 4, 1, 3]  # a comment\n\n",
            "2,4,1,3",
            "1 3 0 2",
            "2\n4\n1\n3\n",
            "[\n 2,\n 4, 1,\n 3\n]",
            "1,2 2,4 3,1 4,3",
            "1,2; 2,4; 3,1; 4,3",
            "(1, 2), (2, 4), (3, 1), (4, 3)",
            "[[0,1],[1,3],[2,0],[3,2]]",
            "1 2\n2 4\n3 1\n4 3",
            "b4 d3 a2 c1",
            "Qb4, Qd3, A2, C1",
            ". Q . .\n. . . Q\n\nQ . . .\n. . Q .",
            ".Q..\n...Q\nQ...\n..Q.",
            "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
            "+--+\n| |Q| | |\n+--+\n| | | |Q|\n|Q| | | |\n| | |Q| |\n+--+",
            "+ Q2 + |\n+ + - Q1\nQ3 + + \\\n| / Q4 :",
        ] {
            assert_eq!(
                read(text, None, false).map_err(|f| f.message).unwrap(),
                ["4: 1,2 2,4 3,1 4,3"],
                "{text:?}"
            );
        }
    }

    #[test]
    fn many_placements_are_read_one_by_one() {
        assert_eq!(read("2 4 1 3\n3 1 4 2\n", None, false).unwrap().len(), 2);
        assert_eq!(read("Q .\n. .\n\n. Q\n. .\n", None, true).unwrap(), ["2: 1,1", "2: 1,2"]);
        assert_eq!(read("2,2", Some(3), true).unwrap(), ["3: 2,2"]);
    }

    #[test]
    fn what_is_ambiguous_or_wrong_says_why() {
        for (text, dominating, why) in [
            ("2,3", false, "ambiguous"),
            ("1,2 3 4", false, "ambiguous"),
            ("4,4 2,5", true, "--size"),
            ("0 4 1 2", false, "both 0 and 4"),
            ("2 9 1 3", false, "off the 4 x 4 board"),
            ("1,1 1,1", false, "twice"),
            ("2 4 -1", false, "\"-1\""),
            ("hello", false, "\"hello\""),
            ("Q . .\n. .\n. . .", false, "line 2"),
            ("Q . .\n. . .", false, "square"),
            (" \n", false, "no placement"),
        ] {
            let message = read(text, None, dominating).unwrap_err().message;
            assert!(message.contains(why), "{text:?} gave {message:?}");
        }
    }
}
