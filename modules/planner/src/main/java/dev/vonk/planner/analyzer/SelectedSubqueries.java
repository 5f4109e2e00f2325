package dev.vonk.planner.analyzer;

import dev.vonk.data.error.Origin;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.SqlParser;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/// The subqueries of one select list, by their text. GROUP BY takes the very same plan for one that it repeats, since
/// two analyses would have different columns and so not be equal.
final class SelectedSubqueries {
    private final Map<List<String>, Resolved> byWords = new HashMap<>();

    Resolved resolve(Expr subquery, Clause clause, Supplier<Resolved> analysis) {
        Origin origin = Syntax.origin(subquery);
        if (origin == null || (clause != Clause.SELECT && clause != Clause.GROUP_BY)) {
            return analysis.get();
        }
        List<String> words = SqlParser.words(origin.sql().substring(origin.start(), origin.end()));
        Resolved selected = clause == Clause.GROUP_BY && !words.contains("?") ? byWords.get(words) : null;
        Resolved resolved = selected != null ? selected : analysis.get();
        byWords.putIfAbsent(words, resolved);
        return resolved;
    }
}
