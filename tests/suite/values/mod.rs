//! Numbers, nimbers and canonical forms, against the references and the plain definitions.

mod calculus;
mod definition;
mod edges;
mod explanations;
mod extremes;
mod functions;
mod latex;
mod laws;
mod notation;
mod numbers;
mod products;
mod reference;
mod translates;
mod uptimals;

use winways::Surreal;
use winways::partizan::Value;

#[track_caller]
fn value(text: &str) -> Value {
    text.parse().unwrap()
}

#[track_caller]
fn number(text: &str) -> Surreal {
    text.parse().unwrap()
}
