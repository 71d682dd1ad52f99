//! Chain files, as people and spreadsheets save them.

use proptest::prelude::*;
use winways::markov::{Chain, ChainReader};
use winways::{Limit, Limits};

use super::number;
use crate::common::{samples, seeded};

fn read(bytes: impl AsRef<[u8]>) -> Result<Chain<String>, winways::Error> {
    Chain::from_bytes(bytes.as_ref(), &Limits::default())
}

#[test]
fn every_saved_sample_is_the_same_game_of_tennis() {
    for (name, bytes) in samples("chains", 6) {
        let chain = read(bytes).expect(&name);
        let absorption = chain.solver().absorption(chain.start()).unwrap();
        assert_eq!(chain.states().len(), 5, "{name}");
        assert_eq!(absorption.probability("won"), number("9/13"), "{name}");
    }
}

#[test]
fn layouts_of_one_chain() {
    let clean = read("a b 1/4\na c 3/4\nb c 1\n").unwrap();
    for text in [
        "a b 1/4\ra c 3/4\rb c 1",
        "\u{feff}a\tb\t0,25\r\na\tc\t0,75\r\nb\tc\t1\r\n\u{1a}",
        "  a   b  .25 # a note\n\n# more, and more\n\ta c 75e-2\nb\u{a0}c\t1.000 \n",
        "a, b, 25%\na, c, 75 %\nb, c, 100%",
        "a b ¼\na c 3⁄4\nb c +1",
        "a,b,1/4\na;c;3/4\nb c 1",
        "a b 1/4\na, c, 3/4\nb;c;1",
        "a b,1/4\na c,3/4\nb c,1",
        "sep=;\na;b;2,5E-01\n;;\na;c;0,75;;\nb;c;1",
        "\"a\",\"b\",\"0,25\"\n\"\",\"\",\"\"\n\"a\",\"c\",\"0,75\"\n\"b\",\"c\",\"1\"",
        ",,,\n,Von,Nach,Anteil\n,a,b,0.25\n,a,c,0.75\n,b,c,1",
        "Chain version 1\nfrom,to,probability\na,b,1/4\na,c,3/4\nfrom,to,probability\nb,c,1",
        "My chain;;\n\"# a note; quoted\";;\nstate;then;share\na;b;1/4\na;c;3/4\nb;c;1",
        "p,note,To state,From state\n1/4,,b,a\n3/4,\"x, y\",c,a\n1,z,c,b",
        ",from,to,prob\n0,a,b,0.25\n1,a,c,0.75\n2,b,c,1.0",
        "```text\na b 1/4\na c 3/4\nb c 1\n```\n",
        "The chance to win from here\na b 1/4\na c 3/4\nb c 1",
        "a | b | 1 / 4\na | c | 3 / 4\nb | c | 1",
    ] {
        let chain = read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!((&chain, chain.start().as_str()), (&clean, "a"), "{text:?}");
    }
}

#[test]
fn names_may_hold_other_separators() {
    for (text, names) in [
        (
            "(0,0) (0,1) 1/2\n(0,0) 1,0 1/2\n",
            ["(0,0)", "(0,1)", "1,0"],
        ),
        (
            "my turn,you win,1/2\nmy turn,no#2,1/2\n",
            ["my turn", "you win", "no#2"],
        ),
        (
            "\"a \"\"b\"\"\" \"#\" 1/2\n\"a \"\"b\"\"\" \";\" 1/2",
            ["a \"b\"", "#", ";"],
        ),
        ("1 1.0 1/2\n1 1.5 1/2\n1.0 1.0 1", ["1", "1.0", "1.5"]),
        ("from to 1/2\nfrom p 1/2\n", ["from", "to", "p"]),
    ] {
        let chain = read(text).unwrap();
        assert!(chain.states().eq(names), "{text:?}");
        assert_eq!(read(chain.to_string()).unwrap(), chain);
    }
}

#[test]
fn encodings() {
    let text = "départ fin€ 1\n";
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    let marked = format!("\u{feff}{text}");
    let files: [Vec<u8>; 5] = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        utf16(text, u16::to_be_bytes),
        b"d\xe9part fin\x80 1\n".to_vec(),
    ];
    for bytes in files {
        assert_eq!(read(bytes), read(text));
    }
    for (bytes, cause) in [
        (&b"PK\x03\x04\x14\x00rest"[..], "save the sheet as CSV"),
        (b"\xff\xfea\x00b", "damaged"),
        (b"a \xc3\xa9 1\n\xe9 b 1", "line 2: this is not UTF-8"),
    ] {
        assert!(read(bytes).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn faults_name_the_line_and_the_cause() {
    for (text, line, cause) in [
        (
            "s a 1\n\na b 0.333\na c 0.333\na d 0.333",
            3,
            "from `a` sum to 999/1000, not 1",
        ),
        ("a b 1\r\nb c -1/2", 2, "is negative"),
        ("a b 50\na c 50", 1, "is more than 1"),
        ("a b 1/0", 1, "divides by zero"),
        ("a b 1\nb c half", 2, "found `half`"),
        ("a b 1\nb c", 2, "found 2"),
        ("a,b,1\nb,,1", 2, "name is empty"),
        ("a,b,0,5\na,c,0,5", 1, "decimal comma"),
        ("a,b,1\nb,c,2-Jan", 2, "made a date"),
        ("a,b,1\nb,\"c,1", 2, "quote is not closed"),
        ("a,b,1\nb,c,1.2.3", 2, "expected a probability"),
        (
            "1E+00,2,1/2\n1E+00,3,1/2\n2,1,1",
            1,
            "`1E+00` and `1` are one number",
        ),
        ("10 20.0 1\n20 30 1", 2, "`20.0` and `20` are one number"),
        (
            "a de\u{301}but 1\ndébut b 1",
            2,
            "differ only in their accents",
        ),
        // A faulty first transition is no header, and a title is no transition.
        ("s a one\na b 1", 1, "found `one`"),
        ("s a\na b 1", 1, "found 2"),
        ("Chain version 1\na,b,1\nb,c,1", 1, "if it is a title"),
        (
            "a b 1\nfrom to probability\nb c 1",
            2,
            "put # before any title",
        ),
    ] {
        let error = read(text).expect_err(text);
        assert_eq!(error.line(), Some(line), "{text:?}: {error}");
        assert!(error.message().contains(cause), "{text:?}: {error}");
    }
    for empty in ["", "# nothing\n", "from,to,probability\n"] {
        assert!(
            read(empty)
                .unwrap_err()
                .message()
                .contains("no transitions")
        );
    }
}

#[test]
fn a_misspelling_that_spoils_a_sum_is_named_beside_the_error() {
    let mut reader = ChainReader::new();
    assert!(reader.read(b"s a 1\na b 1/2\nA c 1/2").is_err());
    assert_eq!(reader.warnings()[0].line(), Some(3));
    assert!(
        reader.warnings()[0]
            .message()
            .contains("`A`, which looks like `a`")
    );
}

#[test]
fn a_vast_exponent_is_refused_at_once() {
    for text in ["a b 1e-999999999999", "a b 1e99999999999999999999999"] {
        assert_eq!(read(text).unwrap_err().limit(), Some(Limit::Size));
    }
    assert_eq!(read("a b 0e-999999999999\na c 1"), read("a b 0\na c 1"));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_text_panics_and_what_is_read_prints_back(
        text in "(([ab é#\",;\t|]|from|to|p){0,6}[ ,;\t]([-01./e%,]{0,4}|1)[\r\n]{1,2}){0,4}",
    ) {
        if let Ok(chain) = read(&text) {
            prop_assert_eq!(read(chain.to_string())?, chain);
        }
    }
}

#[test]
fn a_name_whose_lines_look_like_rows_is_printed_so_that_it_reads_back() {
    let file = "from to probability\na \"b\nc,d,1\ne,f,1\ng,h,1\ni\" 1\n";
    let chain: Chain<String> = file.parse().unwrap();
    assert_eq!(chain.states().count(), 2);
    assert_eq!(chain.to_string().parse(), Ok(chain));
}
