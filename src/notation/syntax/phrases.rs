//! The stock sentences of statements, each with what it means in the notation.
//!
//! The first pattern that matches a whole sentence applies, and its result is translated again.
//! In a pattern, `<X>` is a list of names, `<A>` and `<B>` are values, `<S>` and `<R>` are
//! sentences, `<L>` is an alphabet in words and `<M>` a choice of values; other names in angle
//! brackets are the [`WORDINGS`]. In a meaning, `;` separates sentences, `@` adds a condition, `§`
//! names a kind of query, and `¶` makes totals run over the whole input.
//!
//! A pattern must not swallow words that carry meaning: what it captures is always parsed, and
//! what it does not capture is spelled out.

pub(super) const WORDINGS: &[(&str, &str)] = &[
    ("is", "(?:is|are|will be|must be)(?: all| both| each| always)?"),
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
        "(?:(?:the|this) )?(?:given |input |resulting )?(?:undirected |directed )?(?:graph(?: G)?|G)(?: given)?(?: in the input| as input)?",
    ),
    (
        "cases",
        "(?:(?:over|across|in|for|among|of) (?:all )?(?:the |of the )?(?:T |t )?(?:test ?cases|cases|tests)(?: (?:contained )?in (?:a single|one|each|an|the) (?:input|test)(?: file)?)?|in (?:a single|one|each) input(?: file)?)",
    ),
    (
        "at most",
        "(?:(?:is|are) (?:at most|no (?:more|greater) than|not (?:more|greater) than|less than or equal to|up to)|(?:does not|doesn't|do not|don't|will not|won't) exceed)",
    ),
    ("at least", "(?:is|are) (?:at least|no less than|not less than|greater than or equal to)"),
    ("every", r"(?: \(1 ?<= ?[a-z] ?<= ?\w\))?"),
    ("queries", "(?:quer(?:y|ies)|operations?|events?)"),
    (
        "kind",
        r"(?:(?:an?|the|each|every|all) )?(?:<queries> (?:of|in) (?:the )?)?(?:(?:type|kind|format)[ -](?P<K>\d+)|(?P<O>first|second|third|fourth|fifth|\d(?:st|nd|rd|th)) (?:type|kind|format|form))(?: (?:of )?<queries>)?",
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
    // Counts whose wording would pass for a frame.
    (
        r"there (?:is|exists) (?:an |some |at least one )?(?:integer )?[ij](?: ?\(1 ?<= ?[ij] ?<= ?\w\))? (?:such that|with|satisfying) (?P<X>[^=<>!]+?) ?(?:=| is ) ?<B>",
        "count(characters($X), $B) >= 1",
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
    (r"<S>,? for (?:each |every |all |any )?[a-z] ?\(<R>\)", "$S@$R"),
    (r"<S>,? (?:if|when|whenever|for (?:each|every|all|any)|for) (?P<R>.*[<>=].*)", "$S@$R"),
    (r"<S>,? (?:if|when) <R>", "$S@$R"),
    (
        r"(?P<S>[^()]*(?:\([^()]*\)[^()]*)*? (?:is|are|consists?) .*?) ?\((?P<R>[^()]*\b[ijk]\b[^()]*[<>=][^()]*|[^()]*[<>=][^()]*\b[ijk]\b[^()]*)\)",
        "$S@$R",
    ),
    (r"(?P<X>[a-z]) ?= ?(?P<M>[^,]+,(?:[^,]+,)? ?\.\.\. ?,? ?[^,]+)", "$X in {$M}"),
    (r"(?:(?:[\w{}]+ ?, ?)*[\w{}]+ ?)?\((?P<S>[^()]*[<>][^()]*)\)", "$S"),
    (r"(?P<X>[^=<>,]+?) ?= ?(?P<M>\d(?: ?, ?\d)+)(?P<R> ?\(.*\))?", "$X in {$M}$R"),
    // Totals.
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
    ("(?:<graph>|the (?:given )?(?:input|edges)) (?:is|forms?|represents?) a tree", "tree()"),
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
        "(?:<graph> (?:has|contains) no|<graph> does not (?:have|contain)(?: any)?|there are no) (?:(?:self-?)?loops (?:or|and|and no|nor) (?:multi-?|multiple |parallel )edges|(?:multi-?|multiple |parallel )edges (?:or|and|and no|nor) (?:self-?)?loops)",
        "simple()",
    ),
    ("<graph> is connected and (?P<R>(?:has|contains|does) .+)", "connected(); the graph $R"),
    (
        r"(?:it is possible to|one can|you can) (?:travel|go|get|move) between (?:any|every) (?:two|pair of) \w+(?: (?:by )?(?:using|traversing|via) (?:some(?: number of| of the)? |the )?(?:roads|edges|bridges|passages))?",
        "connected()",
    ),
    // Two sentences in one.
    (
        r"(?P<S>.+ (?:is|are) .+?),? and (?P<R>(?:each |the length of )?[^ ,`]+ (?:is|are|consists?) .+)",
        "$S; $R",
    ),
    (r"(?P<S>.*[<>=][^,]*?),? and (?P<R>[^ ,`]+ (?:is|are|consists?) .+)", "$S; $R"),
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
        r"<X> <is> <a><string> (?:<made of>|of) (?P<A>(?:between \S+ and |at most |exactly )?<count><incl>) (?P<R>(?:lower|upper|digit|english|character).*)",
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
    ("<X> (?:<is> )?<made of> <L>", "$X in ⟦$L⟧"),
    ("<X> は<L>(?:のみ)?からなる長さ ?<A> ?の文字列", "length($X) = $A; $X in ⟦$L⟧"),
    ("<X> (?:(?:have|has|are of) (?:the same|equal) lengths?)", "same_length($X)"),
    ("<X> (?:<of length>|<is> of length) <A>", "length($X) is $A"),
    ("the lengths? of <X> (?P<R>(?:is|are|do).+)", "length($X) $R"),
    ("<X> <is> <a>palindromes?", "palindrome($X)"),
    (
        "<X> (?:contains?|has|have) (?P<R>exactly|at least|at most) (?P<A>\\S+) (?:occurrences? of |characters? )?(?P<B>`[^`]+`|\\S)(?:'?s)?",
        "count($X, $B) is $R $A",
    ),
    (
        "<X> (?:contains?|has|have) (?P<R>exactly|at least|at most) (?P<A>\\S+) (?P<B>`[^`]+`),? and (?P<S>(?:exactly|at) .+)",
        "count($X, $B) is $R $A; $X contains $S",
    ),
    (
        "<X> (?:contains?|has|have) (?P<R>exactly|at least|at most) (?P<A>\\S+) (?P<B>`[^`]+`),? and (?P<S>\\S+ `[^`]+`)",
        "count($X, $B) is $R $A; $X contains $R $S",
    ),
    (
        "(?:each of |both )?(?P<A>`[^`]+`),? and (?P<B>`[^`]+`) (?:each )?(?P<R><occurs> .+?)(?: each)?",
        "$A $R; $B $R",
    ),
    (
        "(?P<B>`[^`]+`) <occurs> (?P<R>exactly|at least|at most) (?P<A>once|twice|\\S+)(?: times)?(?: each)? (?:in|among) <X>",
        "count(characters($X), $B) is $R $A",
    ),
    (
        "there (?:is|are|exists?) (?P<R>exactly|at least|at most) (?P<A>\\S+) (?P<B>`[^`]+`) (?:in|among) <X>",
        "count(characters($X), $B) is $R $A",
    ),
    (
        r"there (?:is|are|exists?) (?P<R>exactly|at least|at most) (?P<A>\S+) (?:pairs? |cells? )?(?:\(i, ?j\)|i) (?:such that|with|satisfying) (?P<X>\S+?) ?(?:=|is) ?<B>",
        "count(characters($X), $B) is $R $A",
    ),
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
    ("<X> <is> <a>permutations? of (?:size|length) <B>", "1 <= $X <= $B; permutation($X)"),
    ("<X> <is> <a>permutations?", "permutation($X)"),
    (r"no two(?: of(?: the)?)? <X> are (?:equal|the same)", "pooled($X)"),
    (
        r"all(?: of)?(?: the)? (?:elements|values|numbers) (?:of|in) <X> <is> <distinct>(?: integers)?",
        "pooled($X)",
    ),
    (r"all(?: of)?(?: the)? <X> <is> <distinct>(?: integers)?", "pooled($X)"),
    (r"(?:the )?(?:elements|values|numbers) (?:of|in) <X> <is> <distinct>", "pooled($X)"),
    ("<X> <is> <distinct>(?: integers)?", "different($X)"),
    ("<X> <is> <distinct> (?P<R>(?:integers|strings) .+)", "different($X); $X are $R"),
    ("<X> は(?:全て|すべて)?(?:相異なる|互いに異なる|異なる)", "different($X)"),
    (
        r"(?P<X>\w+) is (?:sorted in )?strictly (?:increasing|ascending)(?: order)?",
        "$X_i < $X_{i+1}",
    ),
    (r"(?P<X>\w+) is (?:sorted in )?non-?decreasing(?: order)?", "$X_i <= $X_{i+1}"),
    // Numbers.
    ("<X>(?: <is> <integer>| ?は(?:全て|すべて)?整数(?:である)?)", "integers($X)"),
    ("<X> <is> <a>positive(?: <integer>)?(?P<R>.*)", "$X >= 1; $X is an integer$R"),
    ("<X> <is> <a>non-?negative(?: <integer>)?(?P<R>.*)", "$X >= 0; $X is an integer$R"),
    ("<X> <is> <a>odd\\b(?: <integer>)?(?P<R>.*)", "odd($X); $X is an integer$R"),
    ("<X> <is> <a>even\\b(?: <integer>)?(?P<R>.*)", "even($X); $X is an integer$R"),
    ("<X> <is> <a>prime\\b(?: <integer>|s)?(?P<R>.*)", "prime($X); $X is an integer$R"),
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
    ("<X> <is> (?:coprime|relatively prime)", "gcd($X) = 1"),
    (r"<A> equiv <B> \(?mod <R>\)?", "($A - ($B)) % ($R) = 0"),
    ("<X> <is> (?:not(?: equal to)?|different from) <A>", "$X != $A"),
    (
        "<X> (?:<is>|=) ?(?:either |one of(?: the)?(?: following)?(?: strings| characters| letters| integers| values)?:? )(?P<M>.+)",
        "$X in {$M}",
    ),
    ("<X> <is> (?P<M>.+ or .+)", "$X in {$M}"),
    ("(?P<X>[^=<>]+?) ?= ?(?P<M>[^=<>]+ or [^=<>]+)", "$X in {$M}"),
    ("<X> (?:<is>(?: exactly| equal to)?|equals) <A>", "$X = $A"),
];
