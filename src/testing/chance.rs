//! The laws of a chance game.

use std::collections::VecDeque;

use hashbrown::HashSet;
use num_rational::BigRational;
use num_traits::{One, Signed};

use super::survey::Survey;
use super::violation::{Law, Violation, at};
use crate::game::{Chance, Stochastic};

pub(super) fn check<G: Stochastic>(
    survey: &mut Survey<'_, G>,
    start: &G::Position,
) -> Result<(), Violation<G::Position>> {
    let (game, reach) = (survey.game, survey.reach);
    let (mut seen, mut queue) = (
        HashSet::<_>::from([start.clone()]),
        VecDeque::from([start.clone()]),
    );
    while let Some(position) = queue.pop_front() {
        let options = at(&position, || {
            let moves = Vec::from_iter(game.moves(&position, Chance).take(reach));
            let chances = Vec::from_iter(moves.iter().map(|mv| game.probability(&position, mv)));
            for (mv, chance) in moves.iter().zip(&chances) {
                Law::Probabilities.require(!chance.is_negative(), || {
                    format!("{mv:?} has probability {chance}")
                })?;
            }
            if moves.len() < reach {
                let sum: BigRational = chances.iter().sum();
                Law::Probabilities.require(sum.is_one() || moves.is_empty(), || {
                    format!("they sum to {sum}")
                })?;
                survey.checked += 1;
            }
            survey.check_rules(&position)?;
            Ok(Vec::from_iter(
                moves.iter().map(|mv| game.play(&position, mv)),
            ))
        })?;
        queue.extend(
            options
                .into_iter()
                .filter(|option| seen.len() < reach && seen.insert(option.clone())),
        );
    }
    Ok(())
}
