//! Matrices, floats, counts and other programs' layouts; and the warnings about them.
//!
//! The files in `tests/data/tools` were saved or printed by pandas, NumPy, networkx and R.

use proptest::prelude::*;
use winways::markov::{Chain, ChainFormat, ChainReader};
use winways::{BigRational, Limit, Limits, WarningKind};

use super::{number, ratio};
use crate::common::{data, samples, seeded};

fn normalizing() -> ChainReader {
    ChainReader::new().with_normalize(true)
}

/// The chain as a list, with ` | ` between its lines; and the warnings' kinds and lines.
pub(super) fn read(mut reader: ChainReader, text: &str) -> (String, Vec<(WarningKind, usize)>) {
    let chain = (reader.read(text.as_bytes())).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let warnings = reader
        .warnings()
        .iter()
        .map(|w| (w.kind(), w.line().unwrap()));
    (
        chain.to_string().trim().replace('\n', " | "),
        warnings.collect(),
    )
}

#[test]
fn every_program_writes_the_same_chain() {
    for (path, bytes) in samples("tools/chains", 40) {
        let mut reader = ChainReader::new();
        let chain = reader.read(&bytes).expect(&path);
        let mut names = Vec::from_iter(chain.states().cloned());
        match names.contains(&"new".to_owned()) {
            true => names = ["new", "trial", "paid", "gone"].map(str::to_owned).into(),
            false => assert!(names.is_sorted(), "{path:?}"),
        }
        let quarters = [[0, 2, 1, 1], [1, 1, 1, 1], [0, 0, 4, 0], [0, 0, 0, 4]];
        let steps = (0..16).map(|n| (n / 4, n % 4));
        let steps =
            steps.map(|(i, j)| (names[i].clone(), names[j].clone(), ratio(quarters[i][j], 4)));
        assert_eq!(chain, Chain::from_transitions(steps).unwrap(), "{path:?}");
        let has_nan = path.ends_with("matrix-pandas-pivot-print.txt");
        assert_eq!(reader.warnings().len(), usize::from(has_nan), "{path:?}");
    }
}

#[test]
fn a_matrix_too_wide_for_its_lines_is_joined() {
    let matrix = |name: &str| {
        let chain =
            normalizing().read(&std::fs::read(data(&format!("tools/wide/{name}"))).unwrap())?;
        Ok::<_, winways::Error>(Vec::from_iter(chain.matrix().flatten()))
    };
    for (printed, saved) in [
        ("r-wrap.txt", "r.csv"),
        ("numpy-wrap.txt", "savetxt.txt"),
        ("numpy-wrap-repr.txt", "savetxt.txt"),
        ("pandas-wrap.txt", "savetxt.txt"),
    ] {
        let (ours, theirs) = (matrix(printed).unwrap(), matrix(saved).unwrap());
        assert_eq!((ours.len(), theirs.len()), (144, 144), "{printed}");
        let is_near =
            |(a, b): (&BigRational, &BigRational)| (a - b).pow(2) < number("1/100000000000");
        assert!(ours.iter().zip(&theirs).all(is_near), "{printed}");
    }
    assert!(
        matrix("pandas-print.txt")
            .unwrap_err()
            .message()
            .contains("left part of it out")
    );
}

#[test]
fn layouts_that_leave_no_doubt() {
    const COIN: &str = "a a 1/2 | a b 1/2";
    for (text, expected) in [
        (",a,b\na,0.5,0.5\nb,0,1", COIN),
        ("from\\to;b;a\r\na;50%;50%\r\nb;;\r\n", COIN),
        ("My chain,,\n,,\n,,a,b\n,a,0.5,0.5\n", COIN),
        ("a\tb\n1/2\t1/2\n0\t0", COIN),
        (",a,b,note\na,.5,.5,a toss\nb,,1,", COIN),
        ("b,a,\n.5,.5,a\n1,0,b", COIN),
        (",a,b\n0,0.5,0.5\n1,0,1", COIN),
        ("  a   b\na 0.5 0.5\nb .   1", COIN),
        ("Weather, by day\nstate a b\na - 1\nb - 1", "a b 1"),
        ("P = [0.5 0.5; 0 1];", "0 0 1/2 | 0 1 1/2"),
        (
            "[[np.float64(0.5), np.float64(0.5)], [0, 0]]",
            "0 0 1/2 | 0 1 1/2",
        ),
        ("0,1,0\n0,0,1\n0,0,1", "0 1 1 | 1 2 1"),
        (",.5,.5\n,,1\n,,", "0 1 1/2 | 0 2 1/2 | 1 2 1"),
        (",,1\n,,\n1,,", "0 2 1 | 2 0 1 | 1 1 1"),
        (",won,lost\nplay,0.5,0.5", "play won 1/2 | play lost 1/2"),
        ("\tday 1\tday 2\nday 1\t0\t1", "\"day 1\" \"day 2\" 1"),
        (
            ",day 1,day 2\nday 1,0,1\nday 2,0,1",
            "\"day 1\" \"day 2\" 1",
        ),
        ("0-9,10-19\n0,1\n0,1", "0-9 10-19 1"),
        ("0,1,end\n0,1,0\n0,0,1\n0,0,1", "0 1 1 | 1 end 1"),
        ("    5  10\nfrom\n5   0   1\n10  0   1", "5 10 1"),
        ("state,1,2,won\n1,0,1,0\n2,0,0,1", "1 2 1 | 2 won 1"),
        (
            ",start,on,end\nstart,0,1,0\non,0,0,1",
            "start on 1 | on end 1",
        ),
        (
            "     day 1  day 2\nday 1  0  1\nday 2  0  1",
            "\"day 1\" \"day 2\" 1",
        ),
        (",a.b,X2\na b,0,1\n2,1,0", "\"a b\" 2 1 | 2 \"a b\" 1"),
        (
            ",Room #1,#2\nRoom #1,0,1\n#2,1,0",
            "\"Room #1\" \"#2\" 1 | \"#2\" \"Room #1\" 1",
        ),
        (
            "from,to,p\na,Room #1,1\nRoom #1,#2,1\n#2,a,1",
            "a \"Room #1\" 1 | \"Room #1\" \"#2\" 1 | \"#2\" a 1",
        ),
        ("# a b 1\n## c,d,1\na,a,1/2 # stay\na,b,1/2", COIN),
        ("to,from,share\na,a,0.5\nb,a,0.5", COIN),
        (
            "FromState,note,ToState,weight\na,\"x\r\n\r\n\"\"y\"\"\",a,0.5\na,,b,0.5",
            COIN,
        ),
        (
            "source,target,weight\na,a,.5\nsource,target,weight\na,b,.5",
            COIN,
        ),
        ("to,from,share\na,a,.5\nTo,From,Share\nb,a,.5", COIN),
        (",from,to,p\n0,a,a,.5\n,from,to,p\n0,a,b,.5", COIN),
        ("source,target,weight\nsource,target,1", "source target 1"),
        (
            "p,id,from,to\n1,7,{'a': 1},{'b'}",
            "\"{'a': 1}\" \"{'b'}\" 1",
        ),
        ("from,to,rate\na,a,.5\nfrom,to,rate\na,b,.5", COIN),
        (
            "from to p\na a .5\nChance from here to there\nfrom to p\na b .5",
            COIN,
        ),
        ("next,state,prob\na,a,.5\nb,a,.5", COIN),
        ("Var2 Var1 Freq\na a .5\nb a .5", COIN),
        ("from,rate,to\n0,1,2", "0 2 1"),
        ("from -> to\na a .5\na b .5", COIN),
        ("target source weight note\na a .5\nb a .5", COIN),
        ("Chain version 1\nfrom to probability\na a .5\na b .5", COIN),
        (
            "a a {'weight': np.float64(0.5), 'label': 'x'}\na b {'p': 0.5}",
            COIN,
        ),
        (
            "a,\"b\nc\",1",
            "# spaces separate the fields, and quoted names run over several lines\na \"b\nc\" 1",
        ),
        (
            "3 3\n1 2 0.5\n1 3 0.5 go\n2 3 1",
            "1 2 1/2 | 1 3 1/2 | 2 3 1",
        ),
        (";2;from;to\na;a;0.5\na;b;0.5", COIN),
        ("AA AA 1\naa aa 1\nAa aa 1", "AA AA 1 | Aa aa 1 | aa aa 1"),
    ] {
        let expected = expected.replace('\n', " | ");
        assert_eq!(
            read(ChainReader::new(), text),
            (expected, vec![]),
            "{text:?}"
        );
    }
}

#[test]
fn doubts_name_their_line() {
    use WarningKind::{Comment, Layout, Number, Rescaled, Spelling};
    for (text, expected, kind, line) in [
        ("0,1,1\n1,0,0\n1,1,1", "0 1 1", None, 0),
        ("Next state table\na b 1", "a b 1", Some(Layout), 1),
        ("0,0.5,0.5\n0,1,0\n0,0.5,0.5", "0 0.5 1", Some(Layout), 1),
        ("0,0.5,0.25,0.25\n0,0,0,1", "0 1 1/2", Some(Layout), 1),
        ("6,1,1\n0,4,0\n0,0,0", "6 1 1", Some(Layout), 1),
        (",,1\n,,\n,1,", "0 2 1 | 2 1 1", Some(Layout), 1),
        ("5,10\n0,1\n0,1", "5 10 1", Some(Layout), 1),
        ("4 9\n0 1 1", "0 1 1", Some(Layout), 1),
        ("x,y,0\na,b,1", "x x 1", Some(Layout), 1),
        (",to,probability\n0,2,1\n2,0,1", "0 2 1", Some(Layout), 1),
        ("0,a,b,1\n1,b,c,1", "a b 1", Some(Layout), 1),
        (",A1,B1\na,.5,.5\nb,0,1", "a A1 1/2", Some(Layout), 2),
        (",a,b,c\na,0,1,0\nbb,0,0,1", "a b 1", Some(Spelling), 3),
        (",a,b\na,NaN,1", "a b 1", Some(Number), 2),
        (
            "s a 1\na b 1.0000000000000002\nb c .9999999999999999",
            "s a 1",
            Some(Rescaled),
            2,
        ),
        ("a,b,1\n#1,a,1", "a b 1", Some(Comment), 2),
        ("a \"#b\" 1\n#b c 1", "a \"#b\" 1", Some(Comment), 2),
        ("a Rally 1\nrally b 1", "a Rally 1", Some(Spelling), 2),
        ("a,x y,1\nx\u{a0}y,b,1", "a \"x y\" 1", Some(Spelling), 2),
        (
            "a 한 1\n\u{1112}\u{1161}\u{11ab} b 1",
            "a 한 1",
            Some(Spelling),
            2,
        ),
        ("a it's 1\nit’s b 1", "a \"it's\" 1", Some(Spelling), 2),
    ] {
        let (chain, warnings) = read(ChainReader::new(), text);
        assert!(chain.starts_with(expected), "{text:?}: {chain}");
        assert_eq!(
            warnings,
            Vec::from_iter(kind.map(|kind| (kind, line))),
            "{text:?}"
        );
    }
    let many: String = (0..1000).map(|n| format!("a{n} A{} 1\n", n + 1)).collect();
    assert_eq!(read(ChainReader::new(), &many).1.len(), 11);
}

#[test]
fn a_format_settles_three_columns() {
    let text = "0,0.5,0.5\n0,1,0\n0,0.5,0.5";
    let reader = |format| ChainReader::new().with_format(format);
    let matrix = "0 1 1/2 | 0 2 1/2 | 2 1 1/2 | 2 2 1/2";
    assert_eq!(
        read(reader(ChainFormat::Matrix), text),
        (matrix.to_owned(), vec![])
    );
    assert_eq!(read(reader(ChainFormat::List), text).1, []);
    assert!(reader(ChainFormat::List).read(b"0.5,0.5\n0,1").is_err());
    assert!(reader(ChainFormat::Matrix).read(b"a b 1\nb c 1").is_err());
}

#[test]
fn only_a_floats_rounding_is_rescaled_unasked() {
    let (chain, _) = read(ChainReader::new(), "a b 0.5\na c 0.499999999999");
    assert_eq!(
        chain,
        "a b 500000000000/999999999999 | a c 499999999999/999999999999"
    );
    for (text, expected, warnings) in [
        (
            "a b 0.5\na c 0.499999999998",
            "a b 250000000000/499999999999",
            0,
        ),
        (
            "source,target,count\na,b,30\na,c,5\na,c,5\nb,a,0",
            "a b 3/4 | a c 1/4",
            0,
        ),
        ("6,1,1\n0,4,0\n0,0,2", "0 0 3/4 | 0 1 1/8 | 0 2 1/8", 1),
        ("0 1 0.33\n0 2 0.33\n0 3 0.33", "0 1 1/3", 0),
        ("a b 1.500\na c 500", "a b 3/1003", 1),
        ("a;b;1,500\na;c;0,5", "a b 3/4", 0),
        ("a b 3\nA c 1\na a 1", "a a 1/4", 1),
        (",a,b,c\na,1,3,4\nb,0,2,2", "a a 1/8", 1),
    ] {
        let error = ChainReader::new().read(text.as_bytes()).unwrap_err();
        assert!(
            error.message().contains("with_normalize"),
            "{text:?}: {error}"
        );
        let (chain, found) = read(normalizing(), text);
        assert!(
            chain.starts_with(expected) && found.len() == warnings,
            "{text:?}: {chain} {found:?}"
        );
    }
}

#[test]
fn refusals_name_the_real_cause() {
    for (text, line, cause) in [
        (",a,b\na,.5,.5\nb,#DIV/0!,#DIV/0!", 3, "`#DIV/0!`"),
        ("from,to,p\n#REF!,b,1", 2, "`#REF!`"),
        (",a,b\na,1,1\nb,0,1\nTotal,1,2", 4, "row `Total`"),
        (",a,b,All\na,1,3,4\nb,0,2,2\nAll,1,5,6", 1, "column `All`"),
        ("from,to\na,b", 1, "column `probability` is missing"),
        (",source,weight\n0,a,1\n1,b,1", 1, "column `to` is missing"),
        ("a 1", 1, "found 2"),
        (",a,b\na,0.5,0.5x\nb,0,1", 2, "found `0.5x`"),
        ("a,0.25,0.75?\nb,0.5,0.5", 1, "found `0.75?`"),
        (
            "Source: a book, page 3\na b 1\nc d 1\nb 0 1",
            1,
            "if this line is a title",
        ),
        ("from,to,count\n0,1", 2, "found 2"),
        ("a b {}", 1, "no attribute"),
        ("from,to,p\na,b,1\nto,from,p\nc,b,1", 3, "another order"),
        ("from,to,p\na,b,1\ntarget,source,O.5", 3, "`O.5`"),
        (",a,b\na,1,0\nb,-1,2", 3, "negative"),
        (",a,b,c\na,0,1,0\nb,0,abc,1", 3, "`abc`"),
        (",a,b,b\na,0,1,0\nb,0,0,1", 1, "two columns are named `b`"),
        (
            "0.5 0.5 0 0\n0.5 0.5 0\n0 0 1 0\n0 0 0 1",
            2,
            "expected 4 entries",
        ),
        ("[[1. 0.]\n [0. 1.]\n [1. 0.]]", 3, "not square"),
        (
            "[[1. ... 0.]\n ...\n [0. ... 1.]]",
            1,
            "left part of it out",
        ),
        ("from,to,n\na,b,\"1,200\"\na,c,800", 2, "thousands"),
    ] {
        let error = normalizing().read(text.as_bytes()).expect_err(text);
        assert_eq!(error.line(), Some(line), "{text:?}: {error}");
        assert!(error.message().contains(cause), "{text:?}: {error}");
    }
    let error = ChainReader::new()
        .read(b",a,b\na,.5,0\nb,.5,1")
        .unwrap_err();
    assert!(error.message().contains("transpose"));
}

#[test]
fn a_header_that_names_only_notes_names_no_state() {
    for text in [",note,note\n0,1,1", ",,note,comment\n0,1,1,1"] {
        let mut reader = ChainReader::new().with_format(ChainFormat::Matrix);
        let error = reader.read(text.as_bytes()).unwrap_err();
        assert!(error.message().contains("no state"), "{text:?}: {error}");
    }
    assert_eq!(read(ChainReader::new(), ",note,note\n0,1,1").0, "0 1 1");
}

#[test]
fn floats_are_read_as_they_print() {
    let mut reader = ChainReader::new();
    let chain = reader.read_floats([[0.1, 0.9], [-0.0, 0.0]]).unwrap();
    assert_eq!(chain, Chain::from_weights([[1, 9], [0, 0]]).unwrap());
    assert_eq!(reader.warnings(), []);
    let chain = reader.read_floats([[1.0 / 3.0; 3]; 3]).unwrap();
    assert_eq!(chain, Chain::from_weights([[1; 3]; 3]).unwrap());
    assert_eq!(reader.warnings().len(), 1);
    let counts = [[f64::MAX, f64::MAX], [0.0, 5e-324]];
    assert!(
        reader
            .read_floats(counts)
            .unwrap_err()
            .message()
            .contains("with_normalize")
    );
    assert_eq!(
        normalizing().read_floats(counts),
        Chain::from_weights([[1, 1], [0, 1]])
    );
    for bad in [f64::NAN, f64::INFINITY, -0.5] {
        let error = normalizing()
            .read_floats([[1.0, bad], [0.0, 1.0]])
            .unwrap_err();
        assert!(error.message().contains("from 0 to 1"), "{error}");
    }
    assert!(
        reader
            .read_floats([[0.0, 1.0]])
            .unwrap_err()
            .message()
            .contains("not square")
    );
}

#[test]
fn a_matrix_keeps_to_the_limits() {
    let text = ("1,".repeat(199) + "1\n").repeat(200);
    for bytes in [1000, 200_000] {
        let mut reader = normalizing().with_limits(Limits::default().max_memory(bytes));
        assert_eq!(
            reader.read(text.as_bytes()).unwrap_err().limit(),
            Some(Limit::Memory)
        );
    }
    assert_eq!(
        normalizing()
            .read(text.as_bytes())
            .unwrap()
            .transitions()
            .count(),
        40_000
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_matrix_is_read_as_its_weights(
        rows in (2..7usize).prop_flat_map(|n| prop::collection::vec(prop::collection::vec(0..3u64, n), n)),
        separator in prop::sample::select(&[",", ";", "\t", " "][..]),
        (has_header, has_labels, has_blanks, has_title) in any::<(bool, bool, bool, bool)>(),
    ) {
        let name = |state: usize| if has_header || has_labels { format!("s{state}") } else { state.to_string() };
        let mut lines = Vec::from_iter(has_title.then(|| "Transitions".to_owned()));
        if has_header {
            let corner = has_labels.then(String::new);
            lines.push(Vec::from_iter(corner.into_iter().chain((0..rows.len()).map(name))).join(separator));
        }
        for (state, row) in rows.iter().enumerate() {
            let sum: u64 = row.iter().sum();
            let cells = row.iter().map(|weight| match weight {
                0 if has_blanks && separator != " " => String::new(),
                0 => "0".to_owned(),
                _ => format!("{weight}/{sum}"),
            });
            lines.push(Vec::from_iter(has_labels.then(|| name(state)).into_iter().chain(cells)).join(separator));
        }
        let text = lines.join("\n");
        prop_assume!(rows.iter().flatten().any(|&weight| weight > 0));
        let expected = Chain::from_weights(rows).unwrap();
        let is_right = |chain: &Chain<String>| chain.matrix().eq(expected.matrix()) && chain.states().cloned().eq((0..chain.states().len()).map(name));
        let told = ChainReader::new().with_format(ChainFormat::Matrix).read(text.as_bytes());
        prop_assert!(told.as_ref().is_ok_and(is_right), "{text:?}: {told:?}");
        let mut reader = ChainReader::new();
        let chain = reader.read(text.as_bytes());
        prop_assert!(chain.as_ref().is_ok_and(is_right) || !reader.warnings().is_empty(), "{text:?}: {chain:?}");
    }

    #[test]
    fn no_table_panics_and_what_is_read_prints_back(
        text in "((|a|b|a b|0|1|2|0.5|#1|#N/A|NaN|Total|from|to|note|V1|\\[|\\]|\\[1,\\]|\\.\\.\\.|\"|\\{'p': 1\\})(,|,|,| |\t|\n|\n)){0,18}",
    ) {
        for mut reader in [normalizing(), normalizing().with_format(ChainFormat::Matrix)] {
            if let Ok(chain) = reader.read(text.as_bytes()) {
                prop_assert_eq!(chain.to_string().parse::<Chain<String>>()?, chain);
            }
        }
    }
}
