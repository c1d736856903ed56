use giljabi::Terrain;
use giljabi_formats::{Choice, Legend};

use crate::{assert_noted, assert_refused, costs, parse, rows};

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let legend = Legend::new().walls("1");
    for text in [
        "0,1,0\n1,0,0\n",
        "\u{feff}0,1,0\r\n\r\n1,0,0",
        "0,1,0,\n1,0,0",
        "0, 1 ,0,,\n,,,,\n\"1\",0,0,,\n,,,,\n  \n",
        "0.0,1.000e+00,0\n01,0,0\n",
    ] {
        assert_eq!(rows(parse(&legend, &[("a.csv", text)])), ".#. #..", "{text:?}");
    }
    assert_eq!(rows(parse(&legend, &[("standard input", "0,1,0\n1,0,0")])), ".#. #..");
    assert_eq!(rows(parse(&legend, &[("a.tsv", "0\t1\t0\n1\t0\t0")])), ".#. #..");
    assert_eq!(rows(parse(&legend.clone().separator(';'), &[("a.txt", "0;1;0\n1;0;0")])), ".#. #..");
    assert_eq!(rows(parse(&legend.separator(' '), &[("a.txt", " 0  1 10\n 1  0  0")])), ".#. #..");
}

#[test]
fn values_may_be_words_ranges_negative_or_empty() {
    let read = |legend: Legend, text| rows(parse(&legend, &[("a.csv", text)]));
    assert_eq!(read(Legend::new().walls("x,@"), "x,,@\n,,\n.,x,\n"), "#.# ... .#.");
    assert_eq!(read(Legend::new().walls("x"), "x,x,\n,,\nx,x,\n"), "##. ... ##.");
    assert_eq!(read(Legend::new().floor(""), "x,,x"), "#.#");
    assert_eq!(read(Legend::new().walls("-2--1,5-6"), "-3,-1,0,5,7"), ".#.#.");
}

#[test]
fn costs_run_to_65535_and_digits_keep_their_terrain() {
    let legend = Legend::new().walls("0").cost_values();
    let file = parse(&legend, &[("a.csv", "0,65535,255,256,9,1")]).unwrap();
    assert_eq!(costs(&file), [0, 65535, 255, 256, 9, 1]);
    assert_eq!(file.into_map().unwrap().path((1, 0), (5, 0)).unwrap().cost().to_f64(), 521.0);
    for bad in ["65536", "1.5", "-1", "mud"] {
        assert_refused(
            parse(&legend, &[("a.csv", &format!("1,1\n1,{bad}"))]),
            "cell 1,1: a cost is a whole number",
        );
    }
    let many = |count: u16| (1000..1000 + count).map(|cost| format!("{cost},")).collect::<String>();
    let file = parse(&legend, &[("a.csv", &many(246))]).unwrap();
    assert!(costs(&file).into_iter().eq(1000..1246));
    assert!((1..10).all(|id| file.class().cost_of(Terrain::new(id)) == Some(id.into())));
    assert_refused(parse(&legend, &[("a.csv", &many(247))]), "more than 246 different costs");
}

#[test]
fn an_ambiguous_table_is_refused_with_its_cause() {
    let read = |text| parse(&Legend::new().walls("1"), &[("a.csv", text)]);
    assert_refused(parse(&Legend::new(), &[("a.csv", "0,1,0")]), "0 (2), 1 (1)");
    assert_refused(read("0;1\n1;0"), "separated by ';'");
    assert_eq!(read("0\t1\n1\t0").unwrap_err().choice(), Some(Choice::Separator));
    assert_refused(read("0,1,0\r\n\r\n1,0\r\n"), "line 3: the row has 2 cells, but line 1 has 3");
    assert_refused(read("a,b\n0,1"), "line 1: this row of words");
    assert_refused(read("0,\"1\n0,1\n"), "line 1: a field runs past");
    assert_refused(read("\n"), "no cells");
    assert!(read("0,1,2\n0,1,0").unwrap().notes()[0].contains("like a header"));
    assert_eq!(read("0,0").unwrap().notes(), ["\"1\" picks no cell"]);
}

#[test]
fn a_choice_that_does_not_apply_is_refused() {
    assert_refused(parse(&Legend::new().walls("1"), &[("a.txt", ".1")]), "letters say what blocks");
    assert_refused(parse(&Legend::new().level("A"), &[("a.csv", "0")]), "only LDtk files have levels");
    assert_refused(parse(&Legend::new().separator('§'), &[("a.csv", "0")]), "cannot be a separator");
}

#[test]
fn a_tile_that_tiled_has_flipped_is_that_tile() {
    let text = "-1,5,-2147483643,1073741829,-536870907,2147483653,-5,1000000005";
    let file = parse(&Legend::new().walls("5"), &[("a.csv", text)]);
    assert_noted(&file, "flipped");
    assert_eq!(rows(file), ".#####..");
    assert_eq!(rows(parse(&Legend::new().floor("-1"), &[("a.csv", text)])), ".#######");
}

#[test]
fn a_title_a_header_or_an_error_value_is_never_a_cell_in_silence() {
    let read = |text| parse(&Legend::new().walls("1,wall"), &[("a.csv", text)]);
    for text in [",0,1\n0,0,1\n1,0,0", ",,\n,1,2\n1,0,1\n2,0,0\n,,", "\"\",0,1,\n0,0,1,\n1,0,0,"] {
        assert_noted(&read(text), "are skipped");
        assert_eq!(rows(read(text)), ".# ..", "{text:?}");
    }
    for (text, cause) in [
        ("Level 1,,\ngrass,wall,grass\ngrass,wall,grass", "line 1: this row looks like a title"),
        (",Level 1,\nby Kim,,\n,,\ngrass,wall,grass", "line 1: this row looks like a title"),
        ("grass,wall,grass\nSaved today,,", "line 2: this row looks like a title or a footer"),
        ("0,1,0\n0,#REF!,0", "line 2: \"#REF!\" is a spreadsheet's error"),
        ("wall,#N/A", "is a spreadsheet's error"),
    ] {
        assert_refused(read(text), cause);
    }
    for (text, note) in [
        ("1,2,3\n0,1,0", "first row counts up"),
        ("0,1,0\n1,0,0\n2,0,1", "first column counts up"),
        ("A,B,C\ngrass,wall,grass", "line 1 looks like a title or a header"),
        ("Level 1,,\nwall,,wall", "line 1 looks like a title or a header"),
        ("grass,wall,north\nwall,grass,south", "the last column has words of its own"),
        ("0,1,0\n0,NaN,O", "\"NaN\", \"O\""),
        ("0,1,0\n0,,0", "the empty fields among the numbers, 1 in all"),
    ] {
        assert_noted(&read(text), note);
    }
    for clean in ["0,1,0\n1,0,0", "1,,1\n,,1", "grass,wall\ngrass,sand", "0,wall,1"] {
        assert_eq!(read(clean).unwrap().notes(), [""; 0], "{clean:?}");
    }
}

#[test]
fn a_cost_scale_keeps_the_proportions_of_all_costs() {
    let read = |legend: Legend| parse(&legend.walls("0").cost_values(), &[("a.csv", "0,1.5,0.5,1.33,,9")]);
    assert_eq!(read(Legend::new()).unwrap_err().choice(), Some(Choice::CostScale));
    assert_eq!(costs(&read(Legend::new().cost_scale(10)).unwrap()), [0, 15, 5, 13, 10, 90]);
    assert_refused(read(Legend::new().cost_scale(10_000)), "9 at a cost scale of 10000 comes to 90000");
    assert_refused(read(Legend::new().cost_scale(0)), "comes to 0");
}
