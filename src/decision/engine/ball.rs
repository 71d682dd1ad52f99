//! Floats with a proved bound on their error.
//!
//! A ball never becomes an answer. It only shows that one move is surely better than another.

use std::cmp::Ordering;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::linear::integer::word;

/// Nothing is claimed about a number beyond this.
const HUGE: f64 = 1e60;
/// A smaller input is raised to this, so that it stays apart from 0.
const LEAST: f64 = 1e-290;
/// This covers every underflow, and the raising of an input that multiplies up to [`HUGE`].
const TINY: f64 = 1e-200;

/// The true value is within `radius` of `middle`. The radius may be infinite.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ball {
    pub(super) middle: f64,
    pub(super) radius: f64,
}

impl Ball {
    /// It stands where a ball is yet to be found.
    pub(super) const UNKNOWN: Self = Self {
        middle: 0.0,
        radius: -1.0,
    };

    #[inline]
    pub(super) fn is_known(self) -> bool {
        self.radius >= 0.0
    }

    /// The sum of `chance * (reward + ball)`, where the two floats are as [`quotient`] gives them.
    #[inline(always)]
    pub(super) fn mean(terms: impl Iterator<Item = ([f64; 2], Self)>) -> Self {
        let (mut middle, mut size, mut radius, mut roundings) = (0.0, 0.0, 0.0, 8.0);
        for ([chance, reward], ball) in terms {
            middle += chance * (reward + ball.middle);
            size += chance * (reward.abs() + ball.middle.abs());
            radius += chance * ball.radius;
            roundings += 1.0;
        }
        // A term has been rounded eight times at most, and once more for each addition. `EPSILON` is
        // twice a rounding's relative error, which leaves room for the errors of the bound itself.
        let radius = radius + (size + radius) * (roundings * f64::EPSILON) + TINY;
        Self::new(middle, radius)
    }

    #[inline]
    pub(super) fn new(middle: f64, radius: f64) -> Self {
        if middle.abs() + radius <= HUGE && radius >= 0.0 {
            return Self { middle, radius };
        }
        let middle = if middle.is_nan() { 0.0 } else { middle };
        Self {
            middle: middle.clamp(-1e300, 1e300),
            radius: f64::INFINITY,
        }
    }

    #[inline]
    pub(super) fn plus(self, reward: f64) -> Self {
        match reward == 0.0 {
            true => self,
            false => Self::mean([([1.0, reward], self)].into_iter()),
        }
    }

    /// The order of the true values, if the balls are apart.
    #[inline]
    pub(super) fn compare(self, other: Self) -> Option<Ordering> {
        let gap = self.middle - other.middle;
        let is_apart = gap.abs() > (self.radius + other.radius) * (1.0 + 4.0 * f64::EPSILON);
        is_apart.then(|| gap.total_cmp(&0.0))
    }

    /// At least the distance from `point` to the far side of the ball.
    #[inline]
    pub(super) fn reach_from(self, point: f64) -> f64 {
        ((self.middle - point).abs() + self.radius) * (1.0 + 4.0 * f64::EPSILON)
    }
}

/// The fraction as a float, after three roundings or raised to [`LEAST`]; infinite past [`HUGE`].
pub(super) fn quotient(above: &UBig, below: &UBig) -> f64 {
    let leading = |number: &UBig| {
        let dropped = number.bit_len().saturating_sub(64);
        (
            word(&(number >> dropped)).unwrap_or(0) as f64,
            dropped as i64,
        )
    };
    let ((above, up), (below, down)) = (leading(above), leading(below));
    let power = |exponent: i64| f64::from_bits(((exponent + 1023) as u64) << 52);
    let exponent = (up - down).clamp(-1200, 1200);
    match above / below * power(exponent / 2) * power(exponent - exponent / 2) {
        _ if above == 0.0 => 0.0,
        number if number > HUGE => f64::INFINITY,
        number => number.max(LEAST),
    }
}

#[cfg(test)]
mod tests {
    use num_rational::BigRational;
    use num_traits::Signed;

    use super::*;

    #[test]
    fn a_mean_holds_the_true_value_closely() {
        let exactly = |float: f64| BigRational::from_float(float).unwrap();
        for count in [1, 3, 10, 1000] {
            for (reward, middle, radius) in [(0.1, 0.7, 0.0), (1e9, -1e9, 0.0), (0.0, 0.3, 1e-9)] {
                let ball = Ball::new(middle, radius);
                let terms = std::iter::repeat_n(([1.0 / count as f64, reward], ball), count);
                let mean = Ball::mean(terms);
                for side in [-radius, radius] {
                    let value = exactly(reward) + exactly(middle) + exactly(side);
                    assert!((value - exactly(mean.middle)).abs() <= exactly(mean.radius));
                }
                assert!(mean.radius <= radius + 1e-12 * (reward + middle.abs()));
            }
        }
    }

    #[test]
    fn nothing_is_claimed_of_balls_that_touch_or_are_out_of_range() {
        let [low, high] = [1.0, 2.0].map(|middle| Ball::new(middle, 0.5));
        assert_eq!(low.compare(high), None);
        assert_eq!(low.compare(Ball::new(2.1, 0.5)), Some(Ordering::Less));
        assert!(low.reach_from(3.0) >= 2.5);
        for (middle, radius) in [
            (2.0 * HUGE, 0.0),
            (HUGE, HUGE),
            (f64::NAN, 0.0),
            (9.0, -1.0),
        ] {
            assert_eq!(Ball::new(middle, radius).compare(low), None);
        }
    }
}
