//! Decision files as people save them.

use winways::decision::{Objective, ProcessReader};
use winways::markov::ChainReader;
use winways::{Error, Notation, WarningKind};

use super::{decide, process};

/// The total value and the move, and the kinds of warning.
fn read(bytes: &[u8], normalize: bool) -> Result<(String, Vec<WarningKind>), Error> {
    let mut reader = ProcessReader::new().with_normalize(normalize);
    let (value, best) = decide(&reader.read(bytes)?, Objective::Total);
    let kinds = reader.warnings().iter().map(|warning| warning.kind());
    Ok((format!("{value} {best}"), kinds.collect()))
}

#[test]
fn every_layout_gives_the_same_game() {
    let many_facts = "s min\n".repeat(50);
    let below_facts = format!(
        "{many_facts}from,action,to,probability,reward\ns,a,W,0.5\ns,a,L,0.5,1\ns,b,W,1\nW,3"
    );
    for text in [
        "s a W 1/2\ns a L 1/2 1\ns b W 1\nW 3\ns min",
        "# a game\r\nW 3\r\n* MIN\r\n\r\ns  a  W  50%\r\ns  b  W  1 # sure\r\ns  a  L  .5  +1\r\n",
        "My first game\n\ns,a,W,0.5,\ns,a,L,0.5,1.0\ns,b,W,1,0\nW,3,,,\ns,min,,,\n",
        "W 3\ns min\nFrom;Action;To;Probability;Reward\ns;a;W;0,5;\ns;a;L;0,5;1\ns;b;W;1;\n",
        "reward,p,next_state,state,action\n0,0.5,W,s,a\n1,0.5,L,s,a\n0,1,W,s,b\nW,3\ns,min\n",
        ",from,move,to,prob,cost\n0,s,a,W,0.5,0\n1,s,a,L,0.5,1\n2,s,b,W,1.0,0\n3,W,3,,,\n4,s,min,,,\n",
        "| from | do | to | p | reward |\n|--|--|--|--|--|\n| s | a | W | ½ | 0 |\n| s | a | L | ½ | 1 |\n| s | b | W | 1 | 0 |\n\nW 3\ns min\n",
        "\u{feff}\"my s\"\ta\tW\t1/2\n\"my s\"\ta\tL\t1/2\t1\n\"my s\"\tb\tW\t1\n\"my s\"\tmin\nW\t3\n",
        ",s,a,W,0.5\n,s,a,L,0.5,1\n,s,b,W,1\n,s,a,X,0\n,W,3\n,s,min\n",
        "s;a;W;0,5\ns;a;L;0,5;1\ns;b;W;1\nW;3,0\ns;min\n",
        "s a W 0,5\ns a L 0,5 1\ns b W 1\nW 3,0\ns min\n",
        "p,to,reward,action,from\n0.5,W,,a,s\n0.5,L,1,a,s\n1,W,,b,s\n,,3,,W\n,,,min,s\n",
        ",von,aktion,nach,w,lohn\n0,s,a,W,0.5,0\n1,s,a,L,0.5,1\n2,s,b,W,1,0\n3,W,3\n4,s,min\n",
        ",from,action,to,p,reward\n0,s,a,W,.5,\n1,s,a,L,.5,1\n,from,action,to,p,reward\n0,s,b,W,1,\nW,3\ns,min\n",
        &below_facts,
    ] {
        assert_eq!(
            read(text.as_bytes(), false).unwrap(),
            ("2 a".to_owned(), vec![]),
            "{text}"
        );
        let wide = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(read(&wide, false).unwrap().0, "2 a");
    }
}

#[test]
fn actions_may_be_numbers_and_steps_may_have_rewards() {
    let gym = b"0 0 1 0.5 4\n0 0 2 0.5 0\n0 1 2 1.0 1\n";
    assert_eq!(read(gym, false).unwrap(), ("2 0".to_owned(), vec![]));
    let paid = b"from,to,probability,reward\na,a,1/2,3\na,b,1/2,-1\n";
    assert_eq!(read(paid, false).unwrap(), ("2 -".to_owned(), vec![]));
}

#[test]
fn a_chain_file_is_a_decision_file() {
    for text in [
        "a a 1/2\na b 1/4\na c 1/4\nb c 1\nc c 1\n",
        ",a,b,c\na,0.5,0.25,0.25\nb,0,0,1\nc,0,0,1\n",
        "0.5 0.25 0.25 0\n0 0 1 0\n0 0 1 0\n0 0 0 1\n",
        "Züge\na,a,0.5\nZüge\na,b,0.5\n",
        ",t0,t1,prob\n1,a,a,0.5\n2,a,b,0.5\n",
        "3 4\n0 0 0.5 go\n0 1 0.25 go\n0 2 0.25 go\n1 2 1 stop\n",
        "a a {'weight': 0.5}\na b {'weight': 0.25}\na c {'weight': 0.25}\nb c {'weight': 1}\n",
    ] {
        let chain = ChainReader::new().read(text.as_bytes()).unwrap();
        let steps = chain
            .solver()
            .expected_steps(chain.start())
            .unwrap()
            .unwrap();
        let mut reader = ProcessReader::new();
        let process = reader.read(text.as_bytes()).unwrap();
        assert_eq!(
            decide(&process, Objective::Steps),
            (steps.to_string(), "-".to_owned())
        );
        assert_eq!(reader.warnings(), []);
    }
    let paid = process("a a 1/2; a b 1/4; a c 1/4; b b 1; b 6");
    assert_eq!(decide(&paid, Objective::Total).0, "3");
}

#[test]
fn sums_are_mended_only_as_in_a_chain() {
    let counts = b"s a W 3\ns a L 1\ns b W 1\ns b L 1\nW 1\n";
    assert_eq!(read(counts, true).unwrap(), ("3/4 a".to_owned(), vec![]));
    let split = read(b"s go W 3\ns Go L 1\nW 1\n", true).unwrap();
    assert_eq!(split.1, [WarningKind::Spelling]);
    let error = read(counts, false).unwrap_err();
    assert!(error.message().ends_with("`ProcessReader::with_normalize`"));
    let floats = b"s a W 0.3333333333333333\ns a L 0.6666666666666666\nW 1\n";
    let rescaled = ("1/3 a".to_owned(), vec![WarningKind::Rescaled]);
    assert_eq!(read(floats, false).unwrap(), rescaled);
}

#[test]
fn a_fault_is_named_with_its_line() {
    for (text, line, cause) in [
        (
            "s a W 1\ns b W 1/2\ns b L 1/3",
            2,
            "`s` by the action `b` sum to 5/6",
        ),
        ("s a W 1\ns b W 0", 2, "`s` by the action `b` sum to 0"),
        (
            "from,action,to,p\ns,a,W,0.5\ns,b,L,0.5",
            2,
            "`s` by the action `a` sum to 1/2",
        ),
        ("s a W 1\ns b W -1", 2, "is negative"),
        ("s a W 1\ns b W 1 lots", 2, "a reward or payoff"),
        ("s a W 1\ns b W 1 1/0", 2, "a reward or payoff"),
        ("s a W 1\ns b W", 2, "the probability is missing"),
        ("s b W\ns a W 1", 1, "the probability is missing"),
        ("s a W 1\ns W 1", 2, "this step has none"),
        ("s a W 1\ns 1", 2, "is no ending"),
        ("W 1\ns a W 1\nW 2", 3, "line 1 says otherwise"),
        ("s min\ns a W 1\ns max", 3, "line 1 says otherwise"),
        ("s minimum\ns a W 1", 1, "`max`, `min` or its payoff"),
        ("* minimum\ns a W 1", 1, "`max`, `min` or its payoff"),
        (
            "s minimum\nfrom action to p\ns a W 1",
            1,
            "`max`, `min` or its payoff",
        ),
        (
            "from,action,to,cost\ns,a,t,1\nt,b,W,1",
            1,
            "no column of probabilities",
        ),
        ("*min\ns a W 1\ns b L 1\nW 1", 1, "`*min`"),
        ("W=1\ns a W 1\ns b L 1", 1, "`W=1`"),
        ("s a W 1 2 3\ns b W 1", 1, "found 6"),
        ("s a W 1\nW 1,000", 2, "in thousands"),
        ("s a 1 1/2\ns a 1.0 1/2\n1 a W 1", 3, "one number"),
    ] {
        let error = read(text.as_bytes(), false).unwrap_err();
        assert!(error.message().contains(cause), "{text}: {error}");
        assert_eq!(error.line(), Some(line), "{text}: {error}");
    }
    for empty in ["", "W 1", "* min"] {
        assert!(read(empty.as_bytes(), false).is_err());
    }
}

#[test]
fn a_doubt_is_a_warning() {
    use WarningKind::{Layout, Spelling};
    for (text, kind) in [
        ("s a win 1\nWin 1", Spelling),
        ("s a t 1\nT b W 1", Spelling),
        ("s a W 1\nS b W 1", Spelling),
        ("s a W 1/2\ns a w 1/2\nW 1", Spelling),
        ("from,action,to,p,reward,player\ns,a,W,1,5,min", Layout),
        ("s a W 1\ns b L 1\nW = 1", Layout),
        ("Dice game 1\ns a W 1", Layout),
        ("action,u,v,weight\ngo,s,W,1", Layout),
        (",action,u,v,weight\n0,go,s,W,1", Layout),
        ("from,action,to,p,points\ns,a,W,1,5", Layout),
    ] {
        let kinds = read(text.as_bytes(), false).unwrap().1;
        assert!(kinds.contains(&kind), "{text}: {kinds:?}");
    }
}

#[test]
fn a_negative_reward_on_a_cycle_is_refused_by_name() {
    let process = process("s try s 1/2 -3; s try E 1/2; t go E 1 -2");
    let mut solver = process.solver();
    let error = solver.value(&process.start()).unwrap_err();
    assert!(
        error
            .message()
            .contains("from `s: try` to `s` has the negative reward -3")
    );
    let other = process.parse_position("t").unwrap();
    assert_eq!(solver.value(&other).unwrap().to_string(), "-2");
    assert_eq!(decide(&process, Objective::Steps).0, "2");
}
