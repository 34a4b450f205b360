#![no_main]

#[path = "../../examples/described_ring/ring.rs"]
mod ring;

banrye::fuzz_described!(ring::solve);
