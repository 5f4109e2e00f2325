package dev.vonk.syntax.builder;

import dev.vonk.data.Setting;
import dev.vonk.syntax.grammar.SqlGrammar.*;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;

/// The places where Spark 2 let an outer CTE win over an inner one of the same name, and Spark 3 therefore refuses
/// to choose: at the start of a CTE's definition, and of a subquery in an expression.
final class HiddenCtes {
    private HiddenCtes() {}

    static boolean hidesAnother(WithContext with, String name) {
        ParserRuleContext inner = with.getParent();
        ParserRuleContext place = inner.getParent();
        if (!(place instanceof CteContext
                || place instanceof SubqueryContext
                || place instanceof ExistsContext
                || place instanceof InQueryContext)) {
            return false;
        }
        for (ParserRuleContext outer = place; outer != null; inner = outer, outer = outer.getParent()) {
            for (CteContext cte : inReach(outer, inner)) {
                String other = NameBuilder.name(cte.name());
                if (Dialect.get(Setting.CASE_SENSITIVE) ? other.equals(name) : other.equalsIgnoreCase(name)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// What `outer` defines for its child `inner`.
    private static List<CteContext> inReach(ParserRuleContext outer, ParserRuleContext inner) {
        if (outer instanceof WithContext list) {
            return list.cte().subList(0, list.cte().indexOf(inner));
        }
        WithContext list = outer.getRuleContext(WithContext.class, 0);
        return list == null || list.equals(inner) ? List.of() : list.cte();
    }
}
