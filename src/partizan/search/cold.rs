//! Values of cold games, without visiting every position.
//!
//! `G ≥ x` just when Right loses `G − x` moving first, which a search with cut-offs settles from a
//! small share of the positions. If `G` is a number, a walk down the tree of numbers finds it by such
//! questions alone, and a second walk does so if `G` is a number plus a few ups and a star. If not,
//! they still show most options to be dominated, and only the others need values. In a hot game that
//! is most of them, and this method loses its [bet](crate::search).

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::definition::Side;
use super::forms::Form;
use super::recursion::{Batch, Node, Part, Search, Task};
use super::span::{ONE, Span};
use crate::game::Player::{Left, Right};
use crate::partizan::Value;
use crate::search::Step;

/// The first walk goes no further from zero, and the second is no longer.
const FARTHEST: i64 = 64 * ONE;
const MOST_GUESSES: usize = 10;

/// Where the walk down the tree of numbers ends, in units.
enum Place {
    At(i64),
    /// The value is confused with this number, or less than a unit from it.
    Beside(i64),
    Far,
}

impl<'a> Search<'a, '_> {
    #[inline]
    pub(super) fn locate(&mut self, part: Part<'a>) -> Step<Form<'a>> {
        match self.tabled(part) {
            Some(form) => Ok(form),
            None => self.find_value(part, Task::Locate, |search, node| {
                let value = match search.place(node)? {
                    Place::At(units) => Some(Span::number(units)),
                    Place::Beside(units) => search.as_number_up_star(node, Span::number(units))?,
                    Place::Far => None,
                };
                match value {
                    Some(value) => search.forms.enter(value),
                    None => search.undominated_form(node),
                }
            }),
        }
    }

    /// How a part compares with `value`, or `None` if the two are confused.
    fn compare(&mut self, node: Node<'a>, value: &Value) -> Step<Option<Ordering>> {
        let negative = self.forms.caches.engine.neg(value)?;
        let less = self.forms.enter(negative)?;
        let at_least = !self.wins(&[node.into()], less, Right)?;
        let at_most = !self.wins(&[node.into()], less, Left)?;
        Ok((at_least || at_most).then(|| at_least.cmp(&at_most)))
    }

    fn place(&mut self, node: Node<'a>) -> Step<Place> {
        let (mut guess, mut below, mut above) = (0, None, None);
        loop {
            match self.compare(node, &Span::number(guess))? {
                Some(Equal) => return Ok(Place::At(guess)),
                Some(Greater) => below = Some(guess),
                Some(Less) => above = Some(guess),
                None => return Ok(Place::Beside(guess)),
            }
            guess = match below.zip(above) {
                Some((below, above)) if above - below > 1 => (below + above) / 2,
                // Of two neighbours, the even one is the simpler.
                Some((_, above)) => return Ok(Place::Beside(above & !1)),
                None if guess.abs() >= FARTHEST => return Ok(Place::Far),
                None => guess + if above.is_none() { ONE } else { -ONE },
            };
        }
    }

    /// The value, if it is the number `guess` plus a few ups or downs, and perhaps a star.
    fn as_number_up_star(&mut self, node: Node<'a>, mut guess: Value) -> Step<Option<Value>> {
        // A halt leaves this set, for the turn's account.
        let outer = std::mem::replace(self.is_trying_ups, true);
        let (mut has_star, mut way, mut is_found) = (false, None, false);
        for _ in 0..MOST_GUESSES {
            let step = match self.compare(node, &guess)? {
                Some(order @ (Greater | Less)) if way.replace(order) != Some(order.reverse()) => {
                    Value::ups(order as i8)
                }
                None if !has_star => {
                    (has_star, way) = (true, None);
                    Value::STAR
                }
                order => {
                    is_found = order == Some(Equal);
                    break;
                }
            };
            guess = self.forms.caches.engine.add(&guess, &step)?;
        }
        *self.is_trying_ups = outer;
        Ok(is_found.then_some(guess))
    }

    /// The value from those of the options, less the ones that the best so far dominates.
    fn undominated_form(&mut self, node: Node<'a>) -> Step<Form<'a>> {
        self.canonical(|search, side| {
            search.ordered_options(node, side.player(), &mut |search, batch| {
                search.locate_options(batch, side).map(|()| None)
            })
        })
    }

    fn locate_options(&mut self, batch: &Batch<'a>, side: &mut Side) -> Step<()> {
        let player = side.player();
        for option in batch.fresh.clone() {
            let parts = batch.option(option);
            if let Some(best) = side.best() {
                let less = self.forms.neg(self.forms.get(best))?;
                if !self.wins(parts, less, player)? {
                    continue;
                }
            }
            let mut sum = self.zero;
            for &part in parts {
                let value = self.locate(part)?;
                sum = self.forms.add(sum, value)?;
            }
            self.push_option(sum, side);
        }
        Ok(())
    }
}
