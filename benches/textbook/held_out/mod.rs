//! The problems that are kept out of tuning, to show whether a gain carries over.

mod cheapest_walk;
mod distinct_windows;
mod double_ended_heap;
mod increasing_after_change;
mod second_spanning_tree;
mod segments_meet;
mod shortest_rich_window;
mod trapped_water;
mod varied_digits;
mod weight_differences;

use crate::problem::Visitor;

/// Visits each problem, in order of name.
pub fn each(visitor: &mut impl Visitor) {
    visitor.visit::<cheapest_walk::CheapestWalk>();
    visitor.visit::<distinct_windows::DistinctWindows>();
    visitor.visit::<double_ended_heap::DoubleEndedHeap>();
    visitor.visit::<increasing_after_change::IncreasingAfterChange>();
    visitor.visit::<second_spanning_tree::SecondSpanningTree>();
    visitor.visit::<segments_meet::SegmentsMeet>();
    visitor.visit::<shortest_rich_window::ShortestRichWindow>();
    visitor.visit::<trapped_water::TrappedWater>();
    visitor.visit::<varied_digits::VariedDigits>();
    visitor.visit::<weight_differences::WeightDifferences>();
}
