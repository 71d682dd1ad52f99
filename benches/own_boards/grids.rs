//! Domineering and Clobber on the public sets of cells, with the hooks of the bundled rulesets.

use winways::Player::{Left, Right};
use winways::board::Adjacency::Orthogonal;
use winways::board::{Board, Cell, Domino, Hop, Region, Square};
use winways::partizan::{Solver, Value, rulesets};
use winways::{Game, Player};

use crate::Race;

/// The way that a player's dominoes lie, as a step down and a step to the right.
#[derive(Clone, Copy)]
struct Axis<const DOWN: isize, const RIGHT: isize>;

const VERTICAL: Axis<1, 0> = Axis;
const HORIZONTAL: Axis<0, 1> = Axis;

impl<const DOWN: isize, const RIGHT: isize> Axis<DOWN, RIGHT> {
    /// The first cells of the dominoes that fit.
    #[inline(always)]
    fn places(self, open: &Region) -> Region {
        open & open.shifted(-DOWN, -RIGHT)
    }

    #[inline(always)]
    fn covered(self, dominoes: &Region) -> Region {
        dominoes | dominoes.shifted(DOWN, RIGHT)
    }

    #[inline(always)]
    fn beside(self, cells: &Region) -> Region {
        cells.shifted(DOWN, RIGHT) | cells.shifted(-DOWN, -RIGHT)
    }

    /// As many dominoes as fit at once.
    #[inline(always)]
    fn packing(self, open: &Region) -> Region {
        let (mut places, mut packed) = (self.places(open), open.only([]));
        while !places.is_empty() {
            let first = &places - places.shifted(DOWN, RIGHT);
            (places, packed) = (places - self.covered(&first), packed | first);
        }
        packed
    }

    /// The moves that the player could make if left alone, plus those that are safe.
    #[inline(always)]
    fn moves(self, open: &Region) -> i64 {
        let sheltered = open - Axis::<RIGHT, DOWN>.beside(open);
        (self.packing(open).len() + self.packing(&sheltered).len()) as i64
    }
}

struct Domineering;

impl Game for Domineering {
    type Position = Region;
    type Move = Domino;
    type Mover = Player;

    fn moves(&self, open: &Region, player: Player) -> impl Iterator<Item = Domino> {
        let places = match player {
            Left => VERTICAL.places(open),
            Right => HORIZONTAL.places(open),
        };
        places.cells().map(move |cell| match player {
            Left => Domino::vertical(cell),
            Right => Domino::horizontal(cell),
        })
    }

    fn play(&self, open: &Region, domino: &Domino) -> Region {
        open.without(domino.cells())
    }

    fn split(&self, open: Region, part: impl FnMut(Region)) {
        (&open & open.neighbours(Orthogonal)).components(Orthogonal, part);
    }

    fn representative(&self, open: Region) -> Region {
        open.up_to_reflection()
    }

    fn conjugate(&self, open: &Region) -> Option<Region> {
        Some(open.transposed())
    }

    fn known_value(&self, open: &Region) -> Option<Value> {
        let (rows, columns) = (open.rows(), open.columns());
        let line = rows.min(columns) == 1 && open.len() == rows * columns;
        line.then(|| Value::from(rows as i64 / 2 - columns as i64 / 2))
    }

    /// Borrowed, since a weaker bound would make this race a larger search and not the same one.
    fn lead(&self, open: &Region, player: Player) -> Option<i64> {
        rulesets::Domineering.lead(open, player)
    }

    fn priority(&self, open: &Region, player: Player, domino: &Domino) -> i64 {
        let after = self.play(open, domino);
        let advantage = VERTICAL.moves(&after) - HORIZONTAL.moves(&after);
        let [a, b] = domino.cells();
        let down = (a.row() + b.row()).abs_diff(open.rows() - 1) as i64;
        let across = (a.column() + b.column()).abs_diff(open.columns() - 1) as i64;
        match player {
            Left => 3 * across + down + 10 * advantage,
            Right => 3 * down + across - 10 * advantage,
        }
    }

    fn difficulty(&self, open: &Region) -> u64 {
        open.len() as u64
    }

    fn allocated_bytes(&self, open: &Region) -> Option<usize> {
        Some(open.allocated_bytes())
    }
}

struct Clobber;

fn stones(board: &Board, player: Player) -> [Region; 2] {
    [
        board.region_of(Square::Piece(player)),
        board.region_of(Square::Piece(player.opponent())),
    ]
}

impl Game for Clobber {
    type Position = Board;
    type Move = Hop;
    type Mover = Player;

    fn moves(&self, board: &Board, player: Player) -> impl Iterator<Item = Hop> {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .flat_map(move |(down, right)| {
                let [own, other] = stones(board, player);
                let victims = (own.shifted(down, right) & other).cells();
                victims.filter_map(move |to| Some(Hop::new(to.offset(-down, -right)?, to)))
            })
    }

    fn play(&self, board: &Board, hop: &Hop) -> Board {
        let stone = board.get(hop.from());
        board.with([(hop.from(), Square::Empty), (hop.to(), stone)])
    }

    fn split(&self, board: Board, mut part: impl FnMut(Board)) {
        let [left, right] = stones(&board, Left);
        let front = left.neighbours(Orthogonal) & &right;
        for group in (left | right).groups(Orthogonal) {
            if !(&group & &front).is_empty() {
                part(board.within(&group).cropped());
            }
        }
    }

    fn representative(&self, board: Board) -> Board {
        board.up_to_symmetry()
    }

    fn conjugate(&self, board: &Board) -> Option<Board> {
        Some(board.conjugate())
    }

    fn priority(&self, board: &Board, player: Player, hop: &Hop) -> i64 {
        let [own, other] = stones(board, player);
        let all = &own | &other;
        let around = |cell: Cell| all.only([cell]).neighbours(Orthogonal);
        let (behind, met) = (around(hop.from()), around(hop.to()));
        (5 * (&behind & own).len() + 3 * (behind & other).len() + 2 * (met & all).len()) as i64
    }

    fn difficulty(&self, board: &Board) -> u64 {
        let [left, right] = stones(board, Left);
        (left | right).len() as u64
    }

    fn allocated_bytes(&self, board: &Board) -> Option<usize> {
        Some(board.allocated_bytes())
    }
}

pub fn rows(race: &mut Race) {
    macro_rules! row {
        ($game:ident, $query:ident, $start:expr, $sizes:expr) => {
            for (rows, columns) in $sizes {
                let start = $start(rows, columns).unwrap();
                let (game, query) = (stringify!($game).to_lowercase(), stringify!($query));
                race.row(
                    &format!("{game} {rows}x{columns}: {query}"),
                    2.0,
                    || Solver::new($game).$query(&start).unwrap(),
                    || Solver::new(rulesets::$game).$query(&start).unwrap(),
                );
            }
        };
    }
    row!(Domineering, value, Region::rectangle, [(4, 7), (3, 10)]);
    row!(Domineering, outcome, Region::rectangle, [(7, 7), (5, 10)]);
    row!(Clobber, value, Board::checkerboard, [(2, 7), (1, 22)]);
    row!(Clobber, outcome, Board::checkerboard, [(4, 5), (1, 38)]);
}
