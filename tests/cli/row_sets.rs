//! Counts by the rows of the black queens, and files of such counts.

use crate::Desk;

/// All the classes of the 7 x 7 board, in the form that pnqueens writes, from the list of solutions.
fn complete_file(desk: &Desk) -> String {
    let black_rows = |solution: &str| -> u8 {
        let queens = (1..).zip(solution.split(' ').map(|column| column.parse::<u8>().unwrap()));
        queens.filter(|(row, column)| (row + column) % 2 == 0).map(|(row, _)| 1 << (row - 1)).sum()
    };
    let masks = Vec::from_iter(desk.queens("list 7").succeeds().lines().map(black_rows));
    let mut text = "# n=7 stride=1\nn,rowset_hex,weight,count,even_leaves,odd_leaves\n".to_owned();
    for mask in 0..128u8 {
        let reversed = mask.reverse_bits() >> 1;
        if mask <= reversed && (mask & 0x55).count_ones() == (mask & 0x2a).count_ones() + 1 {
            let weight = if mask == reversed { 1 } else { 2 };
            let count = masks.iter().filter(|&&other| other == mask).count();
            text += &format!("7,{mask:08x},{weight},{count},9,9\n");
        }
    }
    text
}

#[test]
fn a_list_of_rows_and_its_mask_ask_the_same() {
    let desk = Desk::new();
    let listed = desk.queens("list 9 --black-rows 2,3,5").succeeds().lines().count();
    for rows in ["2,3,5", "5,2..3", "'2-3, 5'", "0x16", "0X00000016"] {
        let row = &desk.sh(&format!("queens count 9 --black-rows {rows} --format json")).json()[0];
        assert_eq!(row["black_rows"], "2-3,5 of 9");
        assert_eq!(row["solutions"], listed.to_string());
    }
    for rows in ["none", "''", "0x0"] {
        let row = &desk.sh(&format!("queens count 4 --black-rows {rows} --format json")).json()[0];
        assert_eq!(row["black_rows"], "none of 4");
    }
}

#[test]
fn what_is_wrong_with_black_rows_is_named() {
    let desk = Desk::new();
    for (arguments, cause) in [
        ("8 --black-rows 0,1", "row 0 is off the 8 x 8 board"),
        ("8 --black-rows 9", "row 9 is off"),
        ("8 --black-rows 99999999999", "is off"),
        ("4..8 --black-rows 2,3,5", "row 5 is off the 4 x 4"),
        ("8 --black-rows -1", "is not a row"),
        ("8 --black-rows 2,1..3", "row 2 is named twice"),
        ("8 --black-rows 5..2", "backwards"),
        ("20 --black-rows 00000016", "a mask as 0x16"),
        ("8 --black-rows 0x100", "has row 9"),
        ("8 --black-rows 0x10000000000000000", "16 hex digits"),
        ("8 --black-rows 1,2 --unique", "black rows"),
        ("8 --black-rows 1,2 --by-first-row", "cannot be used"),
    ] {
        desk.queens(&format!("count {arguments}")).refuses(cause);
    }
    for (arguments, note) in [
        ("8 --black-rows 2,3,5", "as many odd rows as even ones"),
        ("9 --black-rows 2,3,5 --fix 1,1", "wrong colour"),
    ] {
        assert_eq!(desk.queens(&format!("count {arguments}")).fails(0, note), "0\n");
    }
}

#[test]
fn black_rows_outlast_shards_and_saved_tables() {
    let desk = Desk::new();
    let count = "count 13 --black-rows 0x67";
    let expected = desk.queens(count).succeeds();
    for shard in 0..2 {
        desk.queens(&format!("{count} --checkpoint run --shard {shard}/2")).succeeds();
    }
    desk.queens("audit run --sample all").succeeds();
    assert_eq!(desk.queens("merge run --columns solutions").succeeds(), expected);
    desk.queens("count 13 --fix 1,1 --output other.json").succeeds();
    for name in ["a.json", "a.csv", "a.md"] {
        desk.queens(&format!("{count} --fix 1,1 --output {name}")).succeeds();
        let rows = desk.queens(&format!("table {name} other.json --format json")).json();
        assert_eq!(rows.as_array().unwrap().len(), 2, "{rows}");
        assert_eq!(rows[1]["black_rows"], "1-3,6-7 of 13");
    }
}

#[test]
fn a_file_gives_the_same_however_it_was_saved() {
    let desk = Desk::new();
    let clean = complete_file(&desk);
    let check = |bytes: &[u8]| {
        desk.write("sums", bytes);
        desk.sh("queens verify --row-sets - --sample 5 --columns row_set,in_file,status <sums")
            .succeeds()
    };
    let expected = check(clean.as_bytes());
    assert_eq!((expected.lines().count(), expected.matches(" match").count()), (7, 6));
    let each_line = |edit: fn(&str) -> String| String::from_iter(clean.lines().map(edit));
    let (top, bottom) = clean.split_at(clean.find("7,00000016").unwrap());
    for text in [
        format!("\u{FEFF}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', "\r"),
        clean.replace(',', ";").to_uppercase(),
        clean.replace(',', "\t").replace("\t0000", "\t0x"),
        format!("Row sets for n = 7\n\n{clean},,,,,\nTotal,,,40,,\n"),
        format!("{top}# the next phase\nn,rowset_hex,weight,count,a,b\n{bottom}"),
        clean.replace("n,rowset_hex,weight,count,even_leaves,odd_leaves\n", ""),
        clean.replace(",9,9", "").replace(",even_leaves,odd_leaves", ""),
        each_line(|line| format!("\"{}\"\n", line.replace(',', "\",\""))),
        each_line(|line| Vec::from_iter(line.rsplit(',')).join(", ") + "\n"),
    ] {
        assert_eq!(check(text.as_bytes()), expected, "{text}");
    }
    let wide = format!("\u{FEFF}{clean}");
    assert_eq!(check(&Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes))), expected);
}

#[test]
fn a_saved_check_is_read_back_with_a_row_for_each_line() {
    let desk = Desk::new();
    desk.write("sums", complete_file(&desk));
    for name in ["check.json", "check.csv", "check.md"] {
        desk.queens(&format!("verify --row-sets sums --sample all --output {name}")).succeeds();
        let rows = desk.queens(&format!("table {name} --format json")).json();
        assert_eq!(rows.as_array().unwrap().len(), 19 + 1, "{rows}");
        assert_eq!([&rows[19]["row_set"], &rows[19]["in_file"]], ["total", "40"]);
    }
}

#[test]
fn a_file_that_fails_a_check_is_told_why() {
    let desk = Desk::new();
    let clean = complete_file(&desk);
    let first = "7,00000001,2,0,9,9\n";
    let added = |line: &str| clean.replace(first, &format!("{first}{line},9,9\n"));
    let miscounted = clean.replace(first, "7,00000001,2,1,9,9\n");
    for (text, sample, status, cause, total) in [
        (clean.replace(first, ""), "all", 3, "cover 33 of the 35 row sets", "incomplete"),
        (miscounted.clone(), "0", 1, "its total is not Q(7)", "mismatch"),
        (miscounted, "all", 1, "differs from ours: 1", "mismatch"),
        (added("7,01,2,0"), "1", 1, "line 4: the row set 0x1 repeats", "faulty"),
        (added("7,40,2,0"), "1", 1, "line 4: the row set 0x40 repeats", "faulty"),
        (added("7,03,2,0"), "1", 1, "line 4: the row set 0x3 is not balanced", "faulty"),
        (clean.replace("01,2,", "01,4,"), "1", 1, "weight 4, which should be 2", "faulty"),
    ] {
        desk.write("sums", text);
        let ran = desk.queens(&format!("verify --row-sets sums --sample {sample}"));
        assert!(ran.fails(status, cause).trim_end().ends_with(total), "{cause}");
    }
}

#[test]
fn a_line_that_cannot_be_read_is_named() {
    let desk = Desk::new();
    let top = "n,rowset_hex,weight,count\r\n\r\n7,01,2,0\r\n";
    for (line, cause) in [
        ("8,0f,4,0", "it has n = 8, but earlier lines have n = 7"),
        ("33,0f,4,0", "size 33 is out of range"),
        ("7,80,2,0", "the mask 0x80 has row 8"),
        ("7,1.00E+02,2,0", "\"1.00E+02\" is not a mask"),
        ("7,04,2,1.37749E+12", "the count \"1.37749E+12\" is not a whole number"),
        ("7,04,-2,0", "the weight \"-2\""),
        ("7,04,2", "it has 3 cells, not 4"),
        ("7,04,2,14,200", "it has 5 cells, not 4"),
        ("n,rowset_hex,count", "the column weight is missing"),
        (&format!("7,04,2,{}", u128::MAX), "the partial counts add up to more than 128 bits"),
        (&"7".repeat(200_000), "it is over the limit"),
    ] {
        desk.write("sums", format!("{top}{line}"));
        desk.queens("verify --row-sets sums").refuses(&format!("sums: line 4: {cause}"));
    }
    for (text, cause) in [("", "no line of the form"), ("\x1f\0\n", "binary data")] {
        desk.write("sums", text);
        desk.queens("verify --row-sets sums").refuses(cause);
    }
    for (arguments, cause) in [
        ("--row-sets absent", "absent: No such file"),
        ("--row-sets sums --output sums", "sums"),
        ("--row-sets sums --sizes 8", "cannot be used"),
        ("--row-sets sums --sample some", "give a number"),
        ("--sample 3", "--row-sets"),
    ] {
        desk.queens(&format!("verify {arguments}")).refuses(cause);
    }
}
