//! Japanese, as far as the constraints of a statement go.

use super::Sense::*;
use super::lexicon::Language;

pub(super) const JAPANESE: Language = Language {
    wordings: &[
        (Filler, "である|です|のみ|入力(される/中の/の)|(入力で)与えられる"),
        (Heading, "制約"),
        (Is, "は"),
        (Of, "の"),
        (And, "と"),
        (Or, "または"),
        (Each, "各"),
        (All, "全て|すべて"),
        (AtMost, "<以下"),
        (AtLeast, "<以上"),
        (Less, "<未満"),
        (OneOf, "のいずれか"),
        (Input, "入力"),
        (Value, "値|数値|数"),
        (Integer, "整数"),
        (Text, "文字列"),
        (Character, "文字"),
        (Digit, "数字"),
        (Script, "英小文字|英大文字"),
        (Length, "長さ"),
        (Odd, "奇数"),
        (Even, "偶数"),
        (MadeOf, "からなる"),
        (Distinct, "(相/互いに)異なる|異なる"),
    ],
    spellings: &[],
    cautions: "保証|異なる|以上|以下の[^形]",
    promises: "保証",
    guarantees: "相異なる",
    denials: "存在しない",
    explanations: "形式|表す|意味",
    harmless: "とは限りません",
    directions: "有向|一方通行",
};
