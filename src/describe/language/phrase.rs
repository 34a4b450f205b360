//! What a stretch of text says as a whole, whatever its language. Each language has a pattern for it.

use std::sync::OnceLock;

use regex_lite::{Captures, Match, Regex};

use super::lexicon::LANGUAGES;
use crate::text::pattern;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Phrase {
    // What a clause does.
    /// It may restrict the input, even in a gloss.
    Caution,
    /// It promises something, wherever it stands.
    Promise,
    /// It names a property of the whole input, such as being a tree.
    Guarantee,
    /// It rules something out, even where it explains what values mean.
    Denial,
    /// It only says what the input means, or how it is laid out.
    Explanation,
    /// It has a word of those above, and yet rules nothing out.
    Harmless,
    /// A story states how things are.
    Assertion,
    /// A story gives a rule of its game, a task, a definition or an example.
    Hypothesis,
    /// It brings in a part of the input with a word that may be a property of it.
    Introduction,
    /// A story supposes something of its world.
    Supposition,
    /// Its subject is worked out from the input, and is no value of it.
    Derived,
    AnswerExists,
    /// The answer fits in an integer. The group has its bits.
    AnswerBits,

    // Properties that it may be about.
    Direction,
    Trees,
    Connection,
    RepeatedEdges,
    Cycles,
    Permutations,
    Repeats,
    Rising,
    Falling,
    /// An order that may have no ties.
    Strictness,
    Evenness,
    Oddness,
    Primes,
    Palindromes,
    Loops,
    /// Digits that are a number, which has no leading zero.
    Numerals,
    Symmetry,
    Occurrence,
    LetterCase,

    // Headings, and what else a page has.
    StoryHeading,
    ConstraintsHeading,
    InputHeading,
    OutputHeading,
    ExamplesHeading,
    SampleInputHeading,
    SampleOutputHeading,
    NotesHeading,
    InteractionHeading,
    SolutionHeading,
    OtherHeading,
    CopyButton,
    Interactive,
    TimeLimit,
    MemoryLimit,
    CheckerLabel,
    /// The group is the file that a program reads.
    InputFile,
    /// And the one that it writes.
    OutputFile,
    Format,
    /// A line of a listing that only announces it.
    FormatPreamble,
    /// A line that applies to those indented under it. The group is its condition.
    Frame,
    /// The name that a listing has for a test case.
    CaseName,

    // Where clauses end.
    /// Before a full stop that ends nothing.
    Abbreviation,
    /// Before a full stop that is a value.
    BeforeValue,
    /// A full stop after it ends a sentence, even with no space to follow.
    SentenceEnd,
    /// What joins two clauses. A group is the end of the first.
    ClauseEnd,
    /// A word that ends a clause and joins it to the next.
    Connective,
    /// After the mention of a line and a comma, a sentence of its own.
    Addition,
    /// The start of a clause that has a subject of its own.
    Topic,
    /// The start of what cannot start a sentence.
    Particle,
    /// A dash in all but its look. The group follows it.
    Dash,
    /// In a formula, a word that is no name.
    FormulaWord,

    // Lines.
    Input,
    Terminator,
    OneInteger,
    /// After a number, that it counts things.
    Counter,
    Space,
    /// After a name, that it only describes what is given.
    Attribute,
    Possessive,
    Object,
    /// Where the forms of a query are said to be.
    Above,

    // Outputs.
    Error,
    /// The same, and not to be mistaken for a part of the story.
    Leeway,
    /// A group has the number of decimal places.
    Places,
    /// The output has so many digits, and no others.
    Rounding,
    AnyCase,
    SeveralAnswers,
    /// The same at the end of a story.
    AsksForOne,
    AlsoRight,
    /// It asks for something that meets conditions, and singles none out.
    ByConditions,
    OneAnswer,
    /// Of a list in the output: that it is a witness or a choice, and that it is singled out all the same.
    Construction,
    OneList,
    /// Some mention of the letters' case, and that it matters.
    OutputCase,
    ExactCase,
    OutputInAnyOrder,
    /// A sentence that says what is to be found.
    Task,
    /// Any mention of one, and that the answer is one. A group has the modulus.
    Remainder,
    Modulus,
    /// The answer is made of remainders, and need not be one.
    OfRemainders,
    /// The line which says that there is no answer, and the one before an answer.
    Refusal,
    Affirmation,
    /// Of what is printed.
    PrintedString,
    Binary,
    Rearrangement,
    Subsequence,
    AllDifferent,
    Indices,
    Positive,
    NonNegative,
    /// The groups are its ends.
    FromTo,
    /// A sentence on a value to print, and that this is an optimum.
    FirstValue,
    Best,
    NeedNotBeBest,
    /// The group is what is counted.
    NumberOf,
    BestNumberOf,

    // Functions.
    ExampleHeading,
    ExampleTableHeading,
    ExampleInput,
    ExampleOutput,
    ExampleEnd,
    AnswerColumn,
    LimitsHeading,
    NoteHeading,
    Afterword,
    Api,
    /// That a path, which is the group, is one of some quoted words.
    Choice,
    AnyOrder,
    InAnyOrder,
    AsksForAll,
    AsksForOrder,
    OrderedWithin,
    AnyAnswer,
    AlsoValid,
    BinaryTrees,
    LinkedLists,
    InPlace,
    Returns,
    /// After a parameter's name, and before it, that it is a string.
    AfterString,
    BeforeString,
    Strings,
    SameLength,
    Grids,
    /// After a list's name, its length, which is the group.
    OfLength,
}

const PHRASES: usize = Phrase::OfLength as usize + 1;

impl Phrase {
    /// Each is compiled when a text in its script first needs it.
    fn patterns(self, text: &str) -> impl Iterator<Item = &'static Regex> {
        static COMPILED: [[OnceLock<Option<Regex>>; PHRASES]; LANGUAGES.len()] =
            [const { [const { OnceLock::new() }; PHRASES] }; LANGUAGES.len()];
        let languages = LANGUAGES.iter().zip(&COMPILED);
        languages.filter(|it| text.contains(it.0.script)).filter_map(move |(language, compiled)| {
            let source = || language.phrases.iter().find(|it| it.0 == self);
            compiled[self as usize].get_or_init(|| Some(pattern(source()?.1))).as_ref()
        })
    }

    pub(crate) fn is_in(self, text: &str) -> bool {
        self.patterns(text).any(|it| it.is_match(text))
    }

    pub(crate) fn captures(self, text: &str) -> Option<Captures<'_>> {
        self.patterns(text).find_map(|it| it.captures(text))
    }

    pub(crate) fn find_all(self, text: &str) -> impl Iterator<Item = Match<'_>> {
        self.patterns(text).flat_map(move |it| it.find_iter(text))
    }

    pub(crate) fn replace(self, text: &str, template: &str) -> String {
        let replace = |text: String, it: &Regex| it.replace_all(&text, template).into_owned();
        self.patterns(text).fold(text.to_owned(), replace)
    }

    /// Whether it is there once what is harmless is taken out.
    fn is_meant(self, text: &str) -> bool {
        self.is_in(text) && self.is_in(&Self::Harmless.replace(text, " "))
    }
}

pub(crate) fn is_cautionary(text: &str) -> bool {
    Phrase::Caution.is_meant(text) || is_guarantee(text) || is_denial(text)
}

pub(crate) fn is_denial(text: &str) -> bool {
    Phrase::Denial.is_meant(text)
}

pub(crate) fn is_guarantee(text: &str) -> bool {
    Phrase::Guarantee.is_meant(text) || is_promise(text)
}

pub(crate) fn is_promise(text: &str) -> bool {
    Phrase::Promise.is_meant(text)
}

pub(crate) fn is_assertion(text: &str) -> bool {
    Phrase::Assertion.is_meant(text) && !Phrase::Hypothesis.is_in(text)
}

pub(crate) fn is_explanation(text: &str) -> bool {
    Phrase::Explanation.is_in(text) || Phrase::Harmless.replace(text, " ").trim().is_empty()
}
