//! The game order: `G ≤ H` unless some `G^L ≥ H` or some `H^R ≤ G`.

use std::cmp::Ordering;

use hashbrown::HashMap;
use num_traits::Zero;

use super::Value;
use super::engine::{Engine, Halt, MAX_DEPTH};
use super::shape::Shape;
use crate::error::Error;
use crate::game::Player::{self, Left, Right};
use crate::number::Surreal;

/// Is `g ≤ h + gap`?
type Question = (Shape, Shape, Surreal);

/// Beyond this size, a nimber's options are compared all at once, as a set.
pub(super) const FEW_NIMBERS: u64 = 8;

/// What is known of `g ≤ h + gap`, which only gets truer as the gap grows.
#[derive(Clone, Copy, Default)]
struct Known {
    g: u64,
    h: u64,
    false_up_to: i64,
    true_above: i64,
}

/// A table that overwrites on collision, and grows while it keeps being refilled.
#[derive(Default)]
pub(super) struct OrderCache {
    slots: Vec<Known>,
    stores: usize,
    /// The questions with a long gap, and those set aside as too deep.
    exact: HashMap<(u64, u64, Surreal), bool>,
    exact_digits: usize,
}

impl OrderCache {
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&*self.slots) + self.exact.allocation_size() * 3 / 2 + self.exact_digits
    }

    #[inline]
    fn slot(&self, g: u64, h: u64) -> usize {
        let mixed = g.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ h.wrapping_mul(0xD6E8_FEB8_6659_FD93);
        (mixed >> 32) as usize & self.slots.len().wrapping_sub(1)
    }

    #[inline]
    fn get(&self, g: u64, h: u64, gap: &Surreal) -> Option<bool> {
        let Some(gap) = gap.fixed() else {
            return self.get_exact(g, h, gap);
        };
        let known = self.slots.get(self.slot(g, h))?;
        let settled = gap <= known.false_up_to || gap > known.true_above;
        (known.g == g && known.h == h && settled && gap != i64::MIN)
            .then_some(gap > known.true_above)
    }

    #[cold]
    fn get_exact(&self, g: u64, h: u64, gap: &Surreal) -> Option<bool> {
        self.exact.get(&(g, h, gap.clone())).copied()
    }

    #[inline]
    fn set(&mut self, g: u64, h: u64, gap: &Surreal, answer: bool, max_memory: usize) {
        let Some(gap) = gap.fixed() else {
            return self.set_exact(g, h, gap, answer);
        };
        self.stores += 1;
        if self.stores > self.slots.len() {
            self.grow(max_memory);
        }
        let slot = self.slot(g, h);
        let known = &mut self.slots[slot];
        if (known.g, known.h) != (g, h) {
            let (false_up_to, true_above) = (i64::MIN, i64::MAX);
            *known = Known {
                g,
                h,
                false_up_to,
                true_above,
            };
        }
        if answer {
            known.true_above = gap.saturating_sub(1);
        } else {
            known.false_up_to = gap;
        }
    }

    #[cold]
    fn set_exact(&mut self, g: u64, h: u64, gap: &Surreal, answer: bool) {
        self.exact_digits += gap.allocated_bytes();
        self.exact.insert((g, h, gap.clone()), answer);
    }

    #[cold]
    fn grow(&mut self, max_memory: usize) {
        const FEWEST: usize = 64;
        const MOST: usize = 1 << 23;
        self.stores = 0;
        let size = (4 * self.slots.len()).max(FEWEST);
        if size > FEWEST && (size > MOST || size * size_of::<Known>() > max_memory / 8) {
            return;
        }
        for known in std::mem::replace(&mut self.slots, vec![Known::default(); size]) {
            let slot = self.slot(known.g, known.h);
            self.slots[slot] = known;
        }
    }

    fn forget_exact(&mut self) {
        self.exact = HashMap::new();
        self.exact_digits = 0;
    }
}

/// Settles `g ≤ h + gap` where the stops do, which is most of the time, and always against a number.
#[inline(always)]
fn by_stops(g: &Shape, h: &Shape, gap: &Surreal) -> Option<bool> {
    // The order preserves both stops, and with them the order against the stops themselves.
    let left = Ordering::reverse(gap.sign()).then(h.is_closed(Left).cmp(&g.is_closed(Left)));
    if left.is_gt() {
        return Some(false);
    }
    let floor = gap + h.right_stop();
    let between = floor
        .sign()
        .then(if g.is_closed(Left) && h.is_closed(Right) {
            Ordering::Equal
        } else {
            Ordering::Less
        });
    if between.is_ge() || g == h {
        return Some(true);
    }
    let right = (g.right_stop().cmp(&floor)).then(g.is_closed(Right).cmp(&h.is_closed(Right)));
    right.is_gt().then_some(false)
}

impl Engine {
    #[inline]
    pub(crate) fn le(&mut self, g: &Value, h: &Value) -> Result<bool, Error> {
        self.shape_le(&g.shape, &h.shape, &(&h.offset - &g.offset))
    }

    /// Whether `player` likes `a` at least as much as `b`.
    #[inline]
    pub(crate) fn prefers(&mut self, player: Player, a: &Value, b: &Value) -> Result<bool, Error> {
        match player {
            Left => self.le(b, a),
            Right => self.le(a, b),
        }
    }

    pub(crate) fn compare(&mut self, g: &Value, h: &Value) -> Result<Option<Ordering>, Error> {
        Ok(if g == h {
            Some(Ordering::Equal)
        } else if self.le(g, h)? {
            Some(Ordering::Less)
        } else {
            self.le(h, g)?.then_some(Ordering::Greater)
        })
    }

    /// Whether `g ≤ h + gap`.
    #[inline(always)]
    pub(super) fn shape_le(&mut self, g: &Shape, h: &Shape, gap: &Surreal) -> Result<bool, Error> {
        match by_stops(g, h, gap) {
            Some(answer) => Ok(answer),
            None => self.search(g, h, gap),
        }
    }

    fn search(&mut self, g: &Shape, h: &Shape, gap: &Surreal) -> Result<bool, Error> {
        const MOST_EXACT: usize = 1 << 16;
        let answer = self.descend(g, h, gap, 0).or_else(|halt| {
            self.resume(
                (g.clone(), h.clone(), gap.clone()),
                halt,
                |engine, (g, h, gap)| {
                    let answer = engine.descend(g, h, gap, 0)?;
                    engine.order.set_exact(g.key, h.key, gap, answer);
                    Ok(answer)
                },
            )
        });
        if self.order.exact.len() > MOST_EXACT {
            self.order.forget_exact();
        }
        answer
    }

    /// Whether `g ≤ h + gap`, given that the stops do not say.
    fn descend(
        &mut self,
        g: &Shape,
        h: &Shape,
        gap: &Surreal,
        depth: u32,
    ) -> Result<bool, Halt<Question>> {
        if g.is_atom()
            && let Some(difference) = h.negate_atom().and_then(|minus_h| g.add_atoms(&minus_h))
        {
            debug_assert!(gap.is_zero());
            return Ok(difference.is_closed(Left));
        }
        if let Some(answer) = self.order.get(g.key, h.key, gap) {
            return Ok(answer);
        }
        if depth == MAX_DEPTH {
            let set_aside = || Halt::TooDeep(Box::new((g.clone(), h.clone(), gap.clone())));
            return self
                .order
                .get_exact(g.key, h.key, gap)
                .ok_or_else(set_aside);
        }
        self.meter.tick()?;
        let answer = !self.has_option_beyond::<true>(g, h, gap, depth + 1)?
            && !self.has_option_beyond::<false>(h, g, &-gap, depth + 1)?;
        self.order
            .set(g.key, h.key, gap, answer, self.meter.max_memory());
        if gap.fixed().is_none() {
            self.hold(0)?;
        }
        Ok(answer)
    }

    /// Whether Left, or else Right, has an option in `g` that is as good as `h + gap`.
    #[inline(always)]
    fn has_option_beyond<const LEFT: bool>(
        &mut self,
        g: &Shape,
        h: &Shape,
        gap: &Surreal,
        depth: u32,
    ) -> Result<bool, Halt<Question>> {
        let player = if LEFT { Left } else { Right };
        let Some(node) = g.as_listed() else {
            return self.atom_has_option_beyond(player, g, h, gap, depth);
        };
        for option in node.options(player) {
            let (a, b, gap) = if LEFT {
                (h, &option.shape, &option.offset - gap)
            } else {
                (&option.shape, h, gap - &option.offset)
            };
            if by_stops(a, b, &gap).map_or_else(|| self.descend(a, b, &gap, depth), Ok)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline(never)]
    fn atom_has_option_beyond(
        &mut self,
        player: Player,
        g: &Shape,
        h: &Shape,
        gap: &Surreal,
        depth: u32,
    ) -> Result<bool, Halt<Question>> {
        if let Some(star) = g.as_nimber().filter(|star| star.get() > FEW_NIMBERS) {
            let target = Value::from_shape(h.clone()).shifted(gap);
            let least = self.nimbers_beyond(player, &target)?.least();
            return Ok(least.is_some_and(|least| least < star));
        }
        let gap = player.opponent().orient(gap.clone());
        for option in g
            .as_atom()
            .into_iter()
            .flat_map(|atom| atom.options(player))
        {
            let (a, b) = if player == Left {
                (h, &option)
            } else {
                (&option, h)
            };
            if by_stops(a, b, &gap).map_or_else(|| self.descend(a, b, &gap, depth), Ok)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
