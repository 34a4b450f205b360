#![no_main]

mod problem;

problem::target!(banrye::problems::SnakesLadders);
