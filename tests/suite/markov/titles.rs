//! Lines above a chain's first row: which are a title, and which a header.

use winways::WarningKind;
use winways::markov::ChainReader;

use super::layouts::read;

/// The first release read each of these so, and had no warnings to give.
#[test]
fn a_header_that_the_rows_contradict_is_a_title() {
    for text in [
        "weight,from,to,weight\n,a,b,1\n,b,c,1",
        "weight,source,target,weight\n,a,b,1\n,b,c,1",
        ",from,to,weight,weight\na,b,1\nb,c,1",
        ",weight,from,to,weight\na,b,1\nb,c,1",
        "n|from|to\na|b|1\nb|c|1",
        "to,weight,from\na|b|1\nb|c|1",
        "weight,from,to\n\"a\" \"b\" 1\n\"b\" \"c\" 1",
    ] {
        let expected = ("a b 1 | b c 1".to_owned(), vec![(WarningKind::Layout, 1)]);
        assert_eq!(read(ChainReader::new(), text), expected, "{text:?}");
    }
}

#[test]
fn a_title_with_commas_does_not_split_names_that_are_pairs() {
    for title in ["Source:,a book,Target:", "Source,a book,Target"] {
        for mark in ['\t', ';'] {
            let text = format!("{title}\n1,2{mark}3,4{mark}1\n3,4{mark}5,6{mark}1");
            let chain = read(ChainReader::new(), &text).0;
            assert_eq!(chain, r#""1,2" "3,4" 1 | "3,4" "5,6" 1"#, "{text:?}");
        }
    }
}

#[test]
fn a_header_that_a_row_fits_holds_above_a_fault() {
    for (text, fault) in [
        (
            "target,source,weight\na,b,0.5\na,c,0.5",
            "from `b` sum to 1/2",
        ),
        ("from,weight,to\n1,0.5,2\n1,NA,3\n2,1,3", "found `NA`"),
        ("from,count,to\n0,1,1\n1,NA,1\n1,1,0", "found `NA`"),
        ("from,to,n,note\n\"s,a,1,x\"\na,b,1,x", "found 1: `s,a,1,x`"),
        ("to,from,n\nA coin\nb,a,1", "found 1: `A coin`"),
        ("from,to,n,note\ns,a,oops\na,b,1", "found `oops`"),
        ("from,to,n,note\n7,8,oops\n1,2,1", "found `oops`"),
        ("from,to,n,note\ns,t,oops\na,b,1,x", "found `oops`"),
        ("from,to,p\nname,name,share\na,b,1", "found `share`"),
    ] {
        let error = ChainReader::new().read(text.as_bytes()).unwrap_err();
        assert!(error.message().contains(fault), "{text:?}: {error}");
    }
}

/// The first release read each of these so.
#[test]
fn units_and_remarks_below_a_header_are_a_title() {
    let headers = ["source,target,weight,note", "Title,,\n,state,next,share"];
    let captions = [
        "A coin",
        "name,name,share",
        ",,%",
        "name,name,0-1,text",
        "Part one\n==,==,==",
        "name,name,share\nname,name,%",
    ];
    for (header, line, margin) in [(headers[0], 1, ""), (headers[1], 0, ",")] {
        for caption in captions {
            for separator in [",", ";", "\t"] {
                let rows =
                    format!("\n{caption}\na,b,1\nb,c,1").replace('\n', &format!("\n{margin}"));
                let text = (header.to_owned() + &rows).replace(',', separator);
                let (chain, warnings) = read(ChainReader::new(), &text);
                assert_eq!(chain, "a b 1 | b c 1", "{text:?}");
                let expected = (line > 0).then_some((WarningKind::Layout, line));
                assert_eq!(warnings, Vec::from_iter(expected), "{text:?}");
            }
        }
    }
}

/// The first release read each of these so.
#[test]
fn a_title_or_a_heading_does_not_move_the_rows() {
    for (text, expected) in [
        (",to,probability\na,b,1\nb,c,1", "a b 1 | b c 1"),
        (
            "state next share note\ntext\ttext\tnumber\na\tb\t1",
            "a b 1",
        ),
        (",target,weight\n0,1,1\n1,2,1", "0 1 1 | 1 2 1"),
        ("\tTo state\tprobability\n1\t2\t1", "1 2 1"),
        ("From\tMay\tto\tJune\nfrom\tto\tn\na\tx y\t1", "a \"x y\" 1"),
        (
            "parent\tchild\tcount\tweight\nfrom\tto\tp\na\tx y\t1",
            "a \"x y\" 1",
        ),
        (
            "Date,2024-01-02\n,source,target,n\n,,,[0-1]\n,a,b,1",
            "a b 1",
        ),
        (
            " Game\n State Transition\n 1,2 7,8 50%\n 1,2 5,6 0,5",
            "\"1,2\" \"7,8\" 1/2 | \"1,2\" \"5,6\" 1/2",
        ),
    ] {
        assert_eq!(read(ChainReader::new(), text).0, expected, "{text:?}");
    }
}

#[test]
fn a_comma_in_a_heading_does_not_overturn_the_header() {
    let text = "source;target;weight;cost, EUR\na;b;0,5;1,5\na;a;0,5;1,5";
    let expected = ("a a 1/2 | a b 1/2".to_owned(), vec![]);
    assert_eq!(read(ChainReader::new(), text), expected);
}

#[test]
fn a_first_row_with_a_note_is_no_title() {
    let text = "source,target,weight,note\ns,t,1,first\na,b,1";
    assert_eq!(
        read(ChainReader::new(), text),
        ("s t 1 | a b 1".to_owned(), vec![])
    );
}
