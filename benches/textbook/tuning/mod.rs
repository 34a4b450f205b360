//! The problems that the search may be tuned on.

mod bounded_knapsack;
mod cheapest_matching;
mod closest_pair;
mod common_ancestor;
mod cut_points;
mod dictionary_hits;
mod distinct_substrings;
mod elevator_rides;
mod kth_product;
mod lecture_halls;
mod max_flow;
mod palindrome_removal;
mod pattern_positions;
mod primality;
mod range_updates;
mod ranked_multiset;
mod serving_order;
mod strong_components;
mod tree_guards;
mod two_congruences;

use crate::problem::Visitor;

/// Visits each problem, in order of name.
pub fn each(visitor: &mut impl Visitor) {
    visitor.visit::<bounded_knapsack::BoundedKnapsack>();
    visitor.visit::<cheapest_matching::CheapestMatching>();
    visitor.visit::<closest_pair::ClosestPair>();
    visitor.visit::<common_ancestor::CommonAncestor>();
    visitor.visit::<cut_points::CutPoints>();
    visitor.visit::<dictionary_hits::DictionaryHits>();
    visitor.visit::<distinct_substrings::DistinctSubstrings>();
    visitor.visit::<elevator_rides::ElevatorRides>();
    visitor.visit::<kth_product::KthProduct>();
    visitor.visit::<lecture_halls::LectureHalls>();
    visitor.visit::<max_flow::MaxFlow>();
    visitor.visit::<palindrome_removal::PalindromeRemoval>();
    visitor.visit::<pattern_positions::PatternPositions>();
    visitor.visit::<primality::Primality>();
    visitor.visit::<range_updates::RangeUpdates>();
    visitor.visit::<ranked_multiset::RankedMultiset>();
    visitor.visit::<serving_order::ServingOrder>();
    visitor.visit::<strong_components::StrongComponents>();
    visitor.visit::<tree_guards::TreeGuards>();
    visitor.visit::<two_congruences::TwoCongruences>();
}
