//! The stock sentences of statements, each with what it means in the notation.
//!
//! The first pattern that matches a whole sentence applies, and its result is translated again.
//! In a pattern, `<X>` and `Y` are lists of names, `<A>` and `<B>` are values, `<S>` and `<R>` are
//! sentences, `<L>` is an alphabet in words, `M` a choice of values and `N` an ordinal; other
//! names in angle brackets are the [`WORDINGS`].
//!
//! | In a meaning | Says |
//! |---|---|
//! | `;` | Another sentence follows |
//! | `@` | A condition follows |
//! | `§` | It is about the kind of query that the pattern names |
//! | `¶` | Totals run over the whole input |
//! | `∃`, `∨`, `¬` | What follows holds for some index, for one of its values, or not at all |
//! | `?` | The sentence is ambiguous, and advice follows |
//!
//! A pattern must not swallow words that carry meaning: what it captures is always parsed, and
//! what it does not capture is spelled out.

pub(super) const WORDINGS: &[(&str, &str)] = &[
    ("is", "(?:(?:is|are) guaranteed to be|is|are|will be|must be)(?: all| both| each| always)?"),
    ("a", "(?:an? )?"),
    ("incl", r"(?:,? \(?(?:both )?inclusive(?:ly)?\)?)?"),
    ("count", r"(?:\d[\w^{}*]*|[a-z]|one|two|three|four|five|six|seven|eight|nine)"),
    ("occurs", "(?:appears?|occurs?|exists?|(?:is|are) contained)"),
    ("integer", "(?:an? )?(?:integers?|whole numbers?|numbers?)"),
    ("string", "(?:strings?|words?|sequences? of characters)"),
    (
        "of length",
        "(?:(?:each )?(?:of|with|having|has|have|that has) (?:a |the )?lengths?(?: of)?|whose lengths? (?:is|are)|its length is)",
    ),
    (
        "made of",
        "(?:(?:that |which |each )?(?:only )?(?:consisting|consists?|composed|made up|made)(?: only| solely| entirely)? of|(?:that |which )?(?:contains?|containing) only|(?:that |which )?only (?:contains?|containing))",
    ),
    (
        "distinct",
        "(?:(?:all|pairwise|mutually) )*(?:distinct|different|unique)(?: from (?:each other|one another))?",
    ),
    (
        "graph",
        "(?:(?:the|this) )?(?:given |input |resulting )?(?:undirected |directed )?(?:graph(?: G)?|G)(?: given)?(?: in (?:the )?input| as input| in each test ?case)?",
    ),
    (
        "cases",
        "(?:(?:over|across|in|for|among|of) (?:all )?(?:the |of the )?(?:T |t )?(?:test ?cases|cases|tests)(?: (?:contained )?in (?:a single|one|each|an|the) (?:input|test)(?: file)?)?|in (?:a single|one|each) input(?: file)?)",
    ),
    (
        "at most",
        "(?:(?:is|are)(?: each| both)? (?:at most|no (?:more|greater) than|not (?:more|greater) than|less than or equal to|up to)|(?:does not|doesn't|do not|don't|will not|won't) exceed)",
    ),
    ("at least", "(?:is|are) (?:at least|no less than|not less than|greater than or equal to)"),
    ("every", r"(?: \(1 ?<= ?[a-z] ?<= ?\w\))?"),
    ("ordinal", r"(?:first|second|third|fourth|fifth|\d+-?(?:st|nd|rd|th))"),
    ("names", r"(?:each (?:of )?)?\S+(?:(?:,| and) \S+)*"),
    ("indexed", r"\w+_\{?[ijk]\}?"),
    ("how many", "(?P<R>exactly|at least|at most)"),
    ("some i", "(?:an |some |at least one )?(?:integer |index )?[ijk]"),
    ("loops", "(?:self[- ]?)?loops?"),
    ("repeats", "(?:multi-?|multiple |parallel |double |duplicate )edges?"),
    ("no", "(?:no|neither)"),
    (
        "flaws",
        "(?:<loops>,? (?:or|and|and no|nor) <repeats>|<repeats>,? (?:or|and|and no|nor) <loops>)",
    ),
    ("place", r"(?:city|cities|towns?|vertex|vertices|islands?|nodes?|rooms?|stations?|villages?)"),
    (
        "by roads",
        "(?: (?:by )?(?:using|traversing|following|via|(?:travel?ling |going |passing )?(?:through|along)) (?:some(?: number of| of the)? |the |one or more |zero or more )?(?:roads|edges|bridges|passages|highways))?",
    ),
    (
        "places",
        "(?:decimal places?|decimal digits?|(?:digits?|places?) after the decimal point|fractional digits?)",
    ),
    ("real", "(?:an? )?(?:real numbers?|reals?|decimal numbers?|decimal fractions?|decimals?)"),
    (
        "length note",
        r"(?:where |here,? )?\|\w+\| (?:denotes|is|represents) the length of (?:the string )?\w+",
    ),
    ("queries", "(?:quer(?:y|ies)|operations?|events?)"),
    (
        "kind",
        r"(?:(?:an?|the|each|every|all) )?(?:<queries> (?:of|in) (?:the )?)?(?:(?:type|kind|format|form)[ -]`?(?P<K>\d+)(?:(?: [^`]+)?`)?|(?P<O><ordinal>) (?:type|kind|format|form))(?: (?:of )?<queries>)?",
    ),
    (
        "two types",
        r"(?:(?:an?|the|each|every|all) )?(?:<queries> of )?types?[ -](?P<A>\d) (?:and|or) (?:type[ -])?(?P<B>\d)(?: <queries>)?",
    ),
    (
        "two ordinals",
        "(?:(?:an?|the|each|every|all) )?(?:<queries> (?:of|in) (?:the )?)?(?P<A><ordinal>) (?:and|or) (?P<B><ordinal>) (?:type|kind|format|form)s?(?: (?:of )?<queries>)?",
    ),
    (
        "values",
        "(?:(?:the|of the) )?(?:(?:given|input) )*(?:values?|numbers?|inputs?|elements)(?: given)?(?: (?:in|of|from|as) (?:the )?input)?",
    ),
    (
        "character",
        "(?:each|every|all|the) (?:of the )?(?:characters?|letters?|elements?) (?:of|in)",
    ),
];

pub(super) const SENTENCES: &[(&str, &str)] = &[
    // Said of every input anyway.
    ("constraints:?|制約|제한", ""),
    ("(?:all|every|each|the)(?: other| numerical| numeric)? <values> <is> (?:an )?integers?", ""),
    ("(?:all )?(?:input values|inputs|input|values) (?:<is>|consists? (?:only )?of) integers?", ""),
    ("入力(?:される値|される数値|される数|値|中の値|の値)?は(?:全て|すべて)?整数(?:である)?", ""),
    ("(?:입력으로 )?(?:주어지는 )?모든 (?:수|값|입력)[는은] 정수(?:이다|다)?", ""),
    ("(?:all|every) <values> <is> integers,? (?:except|other than)(?: for)? <X>", "integers($X)"),
    ("(?:the|all) inputs? (?:consists? (?:only |entirely )?of|contains? only) integers", ""),
    // Remarks that rule nothing out.
    (r"\(?<length note>\.?\)?", ""),
    (r"<S>,? \(?<length note>\.?\)?", "$S"),
    ("(?:<graph> may (?:contain|have)|there may be) (?:<flaws>|<loops>|<repeats>)", ""),
    (
        "<graph> (?:is not necessarily|may not be) (?:simple|connected)(?: or (?:simple|connected))?",
        "",
    ),
    ("<X> <is> not necessarily <distinct>", "integers($X)"),
    (
        r"(?:each|every|all) <queries> <is> (?:in |of )?(?:one|either) of the (?:\w+ )?(?:formats|types|forms|kinds)(?: (?:described |given |shown |stated )?(?:above|in the (?:problem )?statement))?",
        "",
    ),
    // Wordings that would pass for a frame.
    (
        r"there (?:is|exists) <some i> ?\(<R>\),? (?:such that|with|satisfying|for which) <S>",
        "∃$S@$R",
    ),
    ("there (?:is|exists) <some i> (?:such that|with|satisfying|for which) <S>", "∃$S"),
    ("<S> (?:holds )?for (?:some|at least one) [ijk]", "∃$S"),
    (r"<S> does not hold for any (?P<R>[^,]*[<=][^,]*)", "¬$S@$R"),
    ("<S> does not hold(?: for any [ijk])?", "¬$S"),
    (
        r"(?P<X>\S+) and (?P<Y>\S+) (?:are|have) (?P<S>(?:<string> (?:of|with) )?lengths?) (?P<A>\S+) and (?P<B>[^ ,]+),? respectively(?:,? (?P<R><made of> .+))?",
        "$X has length $A; $Y has length $B; $X, $Y are strings $R",
    ),
    (
        r"the lengths of (?P<X>\S+) and (?P<Y>\S+) are (?P<A>\S+) and (?P<B>[^ ,]+),? respectively",
        "length($X) = $A; length($Y) = $B",
    ),
    // Frames round another sentence.
    (
        "(?:it is guaranteed that|it's guaranteed that|it holds that|note that|additionally,|also,|here,|moreover,) <S>",
        "$S",
    ),
    ("<S> (?:holds|is guaranteed|is satisfied)", "$S"),
    ("(?:for|in|within) (?:each|every) test ?case, <S>", "$S"),
    ("(?:for|in|within|over) (?:each|a single|one|every) input(?: file)?, <S>", "$S¶"),
    ("<cases>, (?P<S>the (?:sum|total) .+)", "$S¶"),
    ("(?:for|in) (?:each|every|all) <queries>, <S>", "$S"),
    ("(?:there (?:is|exists) |the input contains )at least one <kind>", "queries($K) >= 1"),
    ("there (?:is|exists) <kind>", "queries($K) >= 1"),
    ("(?:if|when) the [a-z]-th<every> <queries><every> is (?:of|in) <kind>,(?: then)? <S>", "$S§"),
    ("at least one <kind> (?:is given|exists)", "queries($K) >= 1"),
    ("at least one <queries> is (?:of|in) <kind>", "queries($K) >= 1"),
    ("(?:for|in) <two types>[,:] <S>", "for type $A, $S; for type $B, $S"),
    (r"<S>,? \(?(?:for|in) <two types>\)?", "for type $A, $S; for type $B, $S"),
    ("(?:for|in) <two ordinals>[,:] <S>", "for the $A type, $S; for the $B type, $S"),
    (r"<S>,? \(?(?:for|in) <two ordinals>\)?", "for the $A type, $S; for the $B type, $S"),
    (
        "(?:if|when) the [a-z]-th<every> <queries><every> is (?:of|in) <two ordinals>,(?: then)? <S>",
        "for the $A type, $S; for the $B type, $S",
    ),
    ("(?:for|in) <kind>[,:] <S>", "$S§"),
    (r"<S>,? \(?(?:for|in) <kind>\)?", "$S§"),
    (r"for (?:each|every|all|any) [a-z](?: ?, ?[a-z]| and [a-z])* ?, <S>", "$S"),
    (
        r"for (?:each |every |all |any )?(?:integers? |pair )?(?:[a-z, ]+?|\(i, ?j\)) (?:such that|with|satisfying) <R>, <S>",
        "$S@$R",
    ),
    (r"for (?:each |every |all |any )?[a-z] ?\(<R>\), <S>", "$S@$R"),
    (r"for (?:each |every |all |any )?(?P<R>[a-z] ?= ?\d.*?\.\.\. ?,? ?[^,]+|[^,]+), <S>", "$S@$R"),
    ("(?:if|when|whenever) <R>,? then <S>", "$S@$R"),
    ("(?:if|when|whenever) <R>, <S>", "$S@$R"),
    ("<R> implies <S>", "$S@$R"),
    (r"<S> \((?:if|when|for|for all|for each) <R>\)", "$S@$R"),
    (r"<S>,? for (?:each|every|all|any) [a-z](?: ?, ?[a-z]| and [a-z])*", "$S"),
    (
        r"<S>,? for (?:each |every |all |any )?(?:integers? |pairs? )?(?:[a-z, ]+?|\(i, ?j\)) (?:such that|with|satisfying) <R>",
        "$S@$R",
    ),
    (r"<S>,? for (?:each |every |all |any )?[a-z](?: ?, ?[a-z]| and [a-z])* ?\(<R>\)", "$S@$R"),
    (r"<S>,? (?:if|when|whenever|for (?:each|every|all|any)|for) (?P<R>.*[<>=].*)", "$S@$R"),
    (r"<S>,? (?:if|when) <R>", "$S@$R"),
    (
        r"(?P<S>[^()]*(?:\([^()]*\)[^()]*)*? (?:is|are|consists?) .*?) ?\((?P<R>[^()]*\b[ijk]\b[^()]*[<>=][^()]*|[^()]*[<>=][^()]*\b[ijk]\b[^()]*)\)",
        "$S@$R",
    ),
    (r"(?P<X>[a-z]) ?= ?(?P<M>[^,]+,(?:[^,]+,)? ?\.\.\. ?,? ?[^,]+)", "$X in {$M}"),
    (r"(?:(?:[\w{}]+ ?, ?)*[\w{}]+ ?)?\((?P<S>[^()]*[<>][^()]*)\)", "$S"),
    (r"(?P<X>[^=<>,!]+?) ?= ?(?P<M>-?\d(?: ?, ?-?\d)+)(?P<R> ?\(.*\))?", "$X in {$M}$R"),
    (r"(?P<X>[^=<>,]+?) ?!= ?(?P<M>-?\d(?: ?, ?-?\d)+)", "$X not in {$M}"),
    (r"(?P<X>\([^()]+\)) ?!= ?(?P<A>\([^()]+\)), ?(?P<B>\([^()]+\))", "$X != $A; $X != $B"),
    (r"(?P<X>[^=<>!]+?) ?(?:=|is) *± ?(?P<A>\d+)", "$X in {-$A, $A}"),
    // Totals.
    ("the total (?P<R>sum of .+)", "the $R"),
    (
        "the sums of (?P<X>\\S+) and (?:of )?(?P<Y>\\S+) (?P<R><cases> (?:are|do) .+)",
        "the sum of $X $R; the sum of $Y $R",
    ),
    (
        "the sum of <indexed> and <indexed> (?:is|does) [^,]+",
        "?write `A_i + B_i` for each row, or `sum(A) + sum(B)` for all of them",
    ),
    ("(?P<S>the sum of .+?) (?:for|in) each test ?case (?P<R>(?:is|does) .+)", "$S $R"),
    (
        "(?P<A>the sum of .+?),? and (?P<B>the sum of .+?) (?P<R>(?:<cases> )?(?:are|do|each|is) .+)",
        "$A $R; $B $R",
    ),
    (
        "the (?:sum|total)(?: of)?(?: the| all)?(?: the)? lengths? of(?: all| the)*(?: strings)? <X> <cases> (?P<R>(?:is|do|wi|wo).+)",
        "sum(length($X)) $R¶",
    ),
    (
        "the (?:sum|total)(?: of)?(?: the| all)?(?: the)? lengths? of(?: all| the)*(?: strings)? <X> (?P<R>(?:is|do|wi|wo).+)",
        "sum(length($X)) $R",
    ),
    (
        "the (?:sums?|total) of(?: the values of| values of| all)? <X> <cases>,? (?P<R>(?:is|are|do|wi|wo).+)",
        "sum($X) $R¶",
    ),
    (
        "the (?:sums?|total) of(?: the values of| values of| all)? <X> (?P<R>(?:is|are|do|wi|wo).+) <cases>",
        "sum($X) $R¶",
    ),
    (
        "the (?:sums?|total) of(?: the values of| values of| all)? <X>(?: (?:over|across|in) all(?: the)? <queries>)? (?P<R>(?:is|are|do|wi|wo).+)",
        "sum($X) $R",
    ),
    (r"(?P<S>.*\bsum\b.*?),? \(?<cases>\)?", "$S¶"),
    // Graphs.
    (
        "(?:<graph>|the (?:given )?(?:input|edges)) (?:<is>|forms?|represents?) an? (?:undirected )?tree",
        "tree()",
    ),
    (r"(?P<S>.+ a tree) (?:with|on|of) (?:N|n) vertices", "$S"),
    (
        "(?P<S><graph> is simple),? (?:that is|i\\.e\\.|meaning|in other words),? it (?P<R>.+)",
        "$S; the graph $R",
    ),
    ("(?P<S><graph> <is> .+) (?:with <no>|without) (?P<R><flaws>)", "$S; the graph has no $R"),
    ("<graph> <is> an undirected graph", ""),
    (
        "(?:<graph> (?:has|contains) no|<graph> does not (?:have|contain)(?: any| a)?|there (?:is|are) no) <loops>",
        "loopless()",
    ),
    (
        "<graph> <is> <a>(?:simple(?: and|,)? connected|connected(?: and|,)? simple)(?: undirected)?(?: graph)?",
        "simple(); connected()",
    ),
    (
        "<graph> <is> a simple directed graph|the (?:given )?directed graph is simple",
        "simple_directed()",
    ),
    ("<graph> <is> <a>(?:undirected )?simple(?: undirected)?(?: graph)?", "simple()"),
    ("<graph> <is> <a>(?:weakly )?connected(?: undirected)?(?: graph)?", "connected()"),
    (
        "<graph> <is> a (?:dag|directed acyclic graph)|the (?:given )?directed graph (?:is acyclic|(?:has|contains) no cycles?)",
        "dag()",
    ),
    (
        "(?:<graph> (?:has|contains) <no>|<graph> does not (?:have|contain)(?: any)?|there are <no>) <flaws>",
        "simple()",
    ),
    ("<graph> is connected and (?P<R>(?:has|contains|does) .+)", "connected(); the graph $R"),
    (
        "(?:it is possible to|one can|you can|we can) (?:travel|go|get|move) (?:between (?:any|every) (?:two|pair of) <place>|from (?:any|every) <place> to (?:any|every) (?:other )?<place>)<by roads>",
        "connected()",
    ),
    (
        "(?:(?:any|every) <place> (?:can be reached|is reachable) from (?:any|every) (?:other )?<place>|(?:any|every) (?:two|pair of) <place> (?:can be reached|(?:is|are) reachable) from each other)<by roads>",
        "connected()",
    ),
    // Two sentences in one.
    (
        r"(?P<S>.+ (?:is|are) .+?),? and (?P<R>(?:each |the length of |the \w+ character of )?[^ ,`]+ (?:is|are|consists?) .+)",
        "$S; $R",
    ),
    (r"(?P<S>.*[<>=][^,]*?),? and (?P<R>[^ ,`]+ (?:is|are|consists?) .+)", "$S; $R"),
    // Some of several values.
    (
        r"at least one of <X> <is> (?P<R>positive|negative|odd|even|prime|non-?zero|(?:not |equal to |greater than |less than |at least |at most )?\S+)",
        "∨$X is $R",
    ),
    (
        "(?:not all(?: of)? <X> are|(?P<Y>.+?) are not all) (?:equal|the same)",
        "max($X$Y) > min($X$Y)",
    ),
    (r"(?:not all(?: of)? <X> are|(?P<Y>.+?) are not (?:all|both)) (?P<A>\S+)", "∨$X$Y != $A"),
    (r"neither <X> nor (?P<Y>\S+) is (?P<A>\S+)", "$X is not $A; $Y is not $A"),
    // Decimal numbers.
    (
        "(?P<X><names>) (?:(?:is|are) given (?:with|to|up to)|has|have) (?:at most|up to) (?P<A><count>) <places>",
        "decimals($X) <= $A",
    ),
    (
        "(?P<X><names>) (?:(?:is|are) given (?:with|to)|has|have) (?:exactly )?(?:(?P<A><count>)|the (?P<N><ordinal>)) <places>",
        "decimals($X) = $A$N",
    ),
    (
        "<X> <is> <S>,? (?:and (?:has|have)|(?:and (?:is|are) )?(?:given )?(?:with|to)) (?P<R>[^,]+ <places>)",
        "$X is $S; $X is given with $R",
    ),
    ("<X> <is> <real>", "reals($X)"),
    ("<X> <is> <real>,? (?:satisfying|such that) <S>", "reals($X); $S"),
    ("<X> <is> <real> (?P<R>(?:between|from) .+)", "reals($X); $X is $R"),
    // Single characters and elements.
    (
        r"the (?P<N><ordinal>) (?:character|letter|digit|element) of (?P<X>\S+) (?P<R>is [^,]+?|is (?:one of |either )?`.+`)",
        "nth($X, $N) $R",
    ),
    (
        r"the last (?:character|letter|digit) of (?P<X>\S+) (?P<R>is [^,]+?|is (?:one of |either )?`.+`)",
        "nth($X, length($X)) $R",
    ),
    (r"(?P<X>\S+) (?:begins|starts) with (?P<R>[^,]+)", "nth($X, 1) is $R"),
    (r"(?P<X>\S+) ends with (?P<R>[^,]+)", "nth($X, length($X)) is $R"),
    (r"(?P<X>\S+) does not (?:begin|start) with (?P<R>\S+)", "nth($X, 1) != $R"),
    (r"(?P<X>\S+) does not end with (?P<R>\S+)", "nth($X, length($X)) != $R"),
    (
        r"(?P<X>\S+) (?:has no|does not have(?: any| a)?) leading (?:zeros?|zeroes|`?0`?s?)",
        "nth($X, 1) != 0@length($X) >= 2",
    ),
    // Strings.
    ("<X> <is> <a>non-?empty (?P<R>.*<string>.*)", "length($X) >= 1; $X is a $R"),
    ("<X> <is> <a>binary <string>(?P<R>.*)", "$X in ⟦01⟧; $X is a string$R"),
    (
        "<X> <is> <a>(?P<A>(?:lower|upper)-?case)(?: english)? <string>(?P<R>.*)",
        "$X consists of $A letters; $X is a string$R",
    ),
    (
        "<X> <is> <a>(?:length-(?P<A>\\S+)|(?P<B>\\S+)-(?:character|letter)(?:-long)?) <string>(?P<R>.*)",
        "length($X) = $A$B; $X is a string$R",
    ),
    ("<X> <is> <a><string>", "integers($X)"),
    ("<X> <is> <distinct> (?P<R><string> .+)", "different($X); $X are $R"),
    (
        "<X> <is> <string> of (?:the same|equal) length(?P<R> between .+)",
        "same_length($X); $X are strings of length$R",
    ),
    (
        "<X> <is> <string> of (?:the same|equal) length(?P<R>.*)",
        "same_length($X); $X are strings$R",
    ),
    (
        "<X> <is> <a><string> of (?P<A>odd|even) length(?P<R> between .+)",
        "length($X) is $A; $X is a string of length$R",
    ),
    (
        "<X> <is> <a><string> of (?P<A>odd|even) length(?P<R>.*)",
        "length($X) is $A; $X is a string$R",
    ),
    (
        "<X> <is> <a>(?:<string> (?:that is |which is )?)?(?:a )?(?:permutations? of|rearrangements? of|anagrams? of|obtained by (?:permuting|rearranging)) (?:the (?:characters|letters) (?:of |in )?)?(?P<M>`.+`)",
        "anagram($X, $M)",
    ),
    (
        "<X> <is> <a><string> <of length> (?P<A>\\S+) (?P<R>obtained by (?:permuting|rearranging) .+)",
        "length($X) = $A; $X is $R",
    ),
    (
        "<X> <is> <a><string>,? <of length> <A>,? (?:and )?(?:<made of>|over) <R>",
        "length($X) is $A; $X consists of $R",
    ),
    (
        "<X> <is> <a><string>,? (?:<made of>|of) <R>,? (?:and )?<of length> <A>",
        "length($X) is $A; $X consists of $R",
    ),
    ("<X> <is> <a><string>,? <of length> <A>", "length($X) is $A"),
    (
        r"<X> <is> <a><string> (?:<made of>|of) (?P<A>(?:between \S+ and |(?:at least \S+ and )?at most |exactly )?<count><incl>) (?P<R>(?:lower|upper|digit|english|character).*)",
        "length($X) is $A; $X consists of $R",
    ),
    ("<X> <is> <a><string>,? (?:<made of>|of) <R>", "$X consists of $R"),
    (
        "<X> <made of> <R>,? and (?:<of length>|is of length) <A>",
        "length($X) is $A; $X consists of $R",
    ),
    (
        "<X> (?:<of length>|<is> of length) <A>,? and <made of> <R>",
        "length($X) is $A; $X consists of $R",
    ),
    (
        r"<X> <made of> (?P<A>(?:exactly )?<count>) (?P<R>(?:lower|upper|digit).*)",
        "length($X) is $A; $X consists of $R",
    ),
    ("(?:<character>) <X> <is> <distinct>", "distinct(characters($X))"),
    ("(?:<character>) <X> <is> (?:one of )?<L>", "$X in ⟦$L⟧"),
    ("<X> (?:<is> )?<made of> <distinct> <R>", "$X consists of $R; distinct(characters($X))"),
    (
        "<X> (?:<is> )?<made of> <R>,? (?:other than|except(?: for)?) (?P<B>`[^`]`)",
        "$X consists of $R; $X does not contain $B",
    ),
    ("<X> (?:<is> )?<made of> <L>", "$X in ⟦$L⟧"),
    ("<X> は<L>(?:のみ)?からなる長さ ?<A> ?の文字列", "length($X) = $A; $X in ⟦$L⟧"),
    ("<X> (?:(?:have|has|are of) (?:the same|equal) lengths?)", "same_length($X)"),
    ("<X> (?:<of length>|<is> of length) <A>", "length($X) is $A"),
    ("the lengths? of <X> (?P<R>(?:is|are|do).+)", "length($X) $R"),
    ("<X> <is> <a>palindromes?", "palindrome($X)"),
    // Counts.
    ("the (?:characters?|letters?) (?P<S>`.+ <occurs> .+)", "$S"),
    ("(?P<S>.*`.+) in the grid", "$S"),
    ("the grid (?:contains|has) (?P<R>.*`.*)", "there is $R"),
    (
        "(?:each of |both )?(?P<A>`[^`]+`),? and (?P<B>`[^`]+`) (?:each )?(?P<R><occurs> .+?)(?: each)?",
        "$A $R; $B $R",
    ),
    (
        "(?P<B>`[^`]+`) <occurs> <how many> (?P<A>\\S+)(?: times)?(?: each)?(?P<S> (?:in|among) .+)?",
        "there is $R $A $B$S",
    ),
    (
        "(?P<T>there (?:is|are)|.+? (?:contains?|has|have)) <how many> (?P<A>\\S+ `[^`]+`),? and (?P<B>\\S+ `[^`]+`.*)",
        "$T $R $A and $R $B",
    ),
    (
        "(?P<T>there (?:is|are)|.+? (?:contains?|has|have)) (?P<A>(?:exactly|at) [^`]+`[^`]+`),? and (?P<B>(?:exactly|at) .+?)(?P<S> (?:in|among) .+)?",
        "$T $A$S; $T $B$S",
    ),
    (
        "there (?:is|are|exists?) <how many> (?P<A>\\S+) (?P<B>`[^`]+`) in (?:each|every)(?: of)? <X>",
        "count($X, $B) is $R $A",
    ),
    (
        "there (?:is|are|exists?) <how many> \\S+ `[^`]+` in <indexed>",
        "?write `count(S_i, \"x\")` to count in each row, or `count(S, \"x\")` in all of them",
    ),
    (
        "there (?:is|are|exists?) <how many> (?P<A>\\S+) (?P<B>`[^`]+`) (?:in|among) <X>",
        "count(characters($X), $B) is $R $A",
    ),
    ("there (?:is|are|exists?) <how many> (?P<A>\\S+) (?P<B>`[^`]+`)", "count($B) is $R $A"),
    (
        "<X> (?:contains?|has|have) <how many> (?P<A>\\S+) (?:occurrences? of |characters? )?(?P<B>`[^`]+`|\\S)(?:'?s)?",
        "count($X, $B) is $R $A",
    ),
    ("(?P<X>\\S+) contains (?:an? )?(?P<B>`[^`]`)", "count($X, $B) >= 1"),
    ("<X> (?:do(?:es)? not contain|contains? no) (?P<B>`[^`]`)", "count($X, $B) = 0"),
    (
        r"there (?:is|are|exists?) (?P<R>exactly|at least|at most) (?P<A>\S+) (?:pairs? |cells? )?(?:\(i, ?j\)|i) (?:such that|with|satisfying) (?P<X>\S+?) ?(?:=|is) ?<B>",
        "count(characters($X), $B) is $R $A",
    ),
    ("<X> <is> (?P<A>(?:lower|upper)-?case)", "$X is an $A letter"),
    (
        "<X> <is> (?P<L>(?:an? |either an? )?(?:single )?(?:lower|upper|english|capital|digit).*|.* (?:or|,) an? (?:lower|upper|digit).*)",
        "$X in {⟦$L⟧}",
    ),
    // Collections.
    (
        r"(?:\w+ ?= ?)?<X> <is> <a>(?:permutations?|rearrangements?) of (?:the )?(?:integers |numbers )?(?:from )?(?P<A>\d+) (?:to|through) <B>",
        "$A <= $X <= $B; permutation($X)",
    ),
    (
        r"(?:\w+ ?= ?)?<X> <is> <a>(?:permutations?|rearrangements?) of (?:the )?(?:integers |numbers )?[({]?(?P<M>\d+ ?,.*\.\.\.[^)}]+)[)}]?",
        "$X in {$M}; permutation($X)",
    ),
    (
        r"\(?<X>\)? is a (?:permutation|rearrangement) of [({](?P<M>\d+(?: ?, ?\d+)+)[)}]",
        "$X in {$M}; pooled($X)",
    ),
    ("<X> <is> <a>permutations? of (?:size|length) <B>", "1 <= $X <= $B; permutation($X)"),
    ("<X> <is> <a>permutations?", "permutation($X)"),
    (
        "(?:the |all )*(?:pairs|points) (?P<X><indexed>, ?<indexed>) <is> <distinct>",
        "different(($X))",
    ),
    (
        "<indexed>(?:, ?<indexed> <is> | and <indexed> <is> (?:all|pairwise|mutually) )<distinct>",
        "?write `A_i != B_i`, `distinct(A, B)` for pairs, or `all A and B are distinct`",
    ),
    (r"no two(?: of(?: the)?)? <X> are (?:equal|the same)", "pooled($X)"),
    (
        r"all(?: of)?(?: the)? (?:elements|values|numbers) (?:of|in) <X> <is> <distinct>(?: integers)?",
        "pooled($X)",
    ),
    (r"all(?: of)?(?: the)? <X> <is> <distinct>(?: integers)?", "pooled($X)"),
    (r"(?:the )?(?:elements|values|numbers) (?:of|in) <X> <is> <distinct>", "pooled($X)"),
    ("<X> <is> <distinct>(?: integers)?", "different($X)"),
    ("<X> <is> <distinct> (?P<R>integers .+|prime.*|positive .+)", "different($X); $X are $R"),
    ("<X> は(?:全て|すべて)?(?:相異なる|互いに異なる|異なる)", "different($X)"),
    (
        r"(?P<X>\w+) and (?P<Y>\w+) <is> (?P<R>[\w -]*(?:creasing|scending)(?: order)?)",
        "$X is $R; $Y is $R",
    ),
    (
        r"(?P<X>\w+) <is> (?:sorted )?(?:in )?strictly (?:increasing|ascending)(?: order)?",
        "$X_i < $X_{i+1}",
    ),
    (
        r"(?P<X>\w+) <is> (?:sorted )?(?:in )?strictly (?:decreasing|descending)(?: order)?",
        "$X_i > $X_{i+1}",
    ),
    (r"(?P<X>\w+) <is> (?:sorted )?(?:in )?non-?decreasing(?: order)?", "$X_i <= $X_{i+1}"),
    (r"(?P<X>\w+) <is> (?:sorted )?(?:in )?non-?increasing(?: order)?", "$X_i >= $X_{i+1}"),
    // Numbers.
    ("<X>(?: <is> <integer>| ?は(?:全て|すべて)?整数(?:である)?)", "integers($X)"),
    ("<X> <is> <a>positive(?: <integer>)?(?P<R>.*)", "$X >= 1; $X is an integer$R"),
    ("<X> <is> <a>non-?negative(?: <integer>)?(?P<R>.*)", "$X >= 0; $X is an integer$R"),
    ("<X> <is> negative", "$X < 0"),
    ("<X> <is> non-?zero", "$X != 0"),
    (
        r"(?P<X>\S+) is (?:either )?(?P<A>-?\d+),? or (?:<integer> )?between (?P<B>\S+) and (?P<R>[^ ,]+)<incl>",
        "$X = $A or $B <= $X <= $R",
    ),
    (
        r"(?P<X>\S+) is not (?P<R>an? (?:multiple|divisor) of .+|divisible by .+|(?:a )?prime(?: number)?|odd|even)",
        "¬$X is $R",
    ),
    (r"(?P<X>\S+) is (?:not|neither) (?P<A>\S+) n?or (?P<B>\S+)", "$X != $A; $X != $B"),
    ("<X> <is> <a>odd\\b(?: <integer>)?(?P<R>.*)", "odd($X); $X is an integer$R"),
    ("<X> <is> <a>even\\b(?: <integer>)?(?P<R>.*)", "even($X); $X is an integer$R"),
    ("<X> <is> <a>primes?\\b(?: <integer>)?(?P<R>.*)", "prime($X); $X is an integer$R"),
    (r"<X> <is> <a>(?P<A>\w+)-digit(?: positive)? integers?", "10^($A - 1) <= $X < 10^($A)"),
    ("<X> <is> <integer>,? (?:satisfying|such that|with|where) <S>", "integers($X); $S"),
    ("<X> <is> <integer>,? (?:not exceeding|no greater than|not greater than) <A>", "$X <= $A"),
    ("<X> <is> <integer>,? (?:that (?:is|are) |and )?<R>", "$X is $R"),
    ("<X> <is> (?:between|from) <A><incl>,? (?:and|to|through) <B><incl>", "$A <= $X <= $B"),
    ("<X> ?は ?<A> ?以上 ?<B> ?以下の整数(?:である)?", "$A <= $X <= $B"),
    ("<X> <is> in the range <A>", "$X in $A"),
    ("<X> <at least> <A>,? and (?P<R>(?:at|less|no) .+)", "$X >= $A; $X is $R"),
    ("<X> <at least> <A>", "$X >= $A"),
    ("<X> <at most> <A>", "$X <= $A"),
    ("<X> <is> (?:strictly )?(?:less|smaller) than <A>", "$X < $A"),
    ("<X> <is> (?:strictly )?(?:greater|larger|more) than <A>", "$X > $A"),
    ("<X> <is> <a>multiples? of <A> (?P<R>between .+)", "divides($A, $X); $X is $R"),
    ("<X> <is> (?:<a>multiples? of|divisible by) <A>", "divides($A, $X)"),
    ("<X> (?:<is> <a>divisors? of|divides) <A>", "($A) % ($X) = 0"),
    (
        "[^,]+,[^,]+(?:,| and ).+ <is> (?:coprime|relatively prime)",
        "?write `gcd(A, B, C) = 1`, or `gcd(A, B) = 1` for each pair",
    ),
    ("<X> <is> (?:coprime|relatively prime)", "gcd($X) = 1"),
    (r"<A> not +equiv <B> \(?mod <R>\)?", "($A - ($B)) % ($R) != 0"),
    (r"<A> equiv <B> \(?mod <R>\)?", "($A - ($B)) % ($R) = 0"),
    ("<X> <is> (?:not(?: equal to)?|different from) <A>", "$X != $A"),
    (
        "<X> (?:<is>|=) ?(?:either |one of(?: the)?(?: following)?(?: strings| characters| letters| integers| values)?:? )(?P<M>.+)",
        "$X in {$M}",
    ),
    ("<X> <is> (?P<M>.+ or .+)", "$X in {$M}"),
    ("(?P<X>[^=<>!]+?) ?= ?(?P<M>[^=<>]+ or [^=<>]+)", "$X in {$M}"),
    ("<X> (?:<is>(?: exactly| equal to)?|equals) <A>", "$X = $A"),
];
