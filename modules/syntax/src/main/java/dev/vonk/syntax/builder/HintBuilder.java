package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ExpressionBuilder.expressions;
import static dev.vonk.syntax.builder.NameBuilder.name;

import dev.vonk.syntax.Relation;
import dev.vonk.syntax.grammar.Parsing;
import dev.vonk.syntax.grammar.SqlGrammar;
import dev.vonk.syntax.grammar.SqlGrammar.HintContext;
import dev.vonk.syntax.grammar.SqlGrammar.SelectContext;
import dev.vonk.syntax.grammar.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/// The hints after SELECT.
final class HintBuilder {
    private HintBuilder() {}

    /// Builds a query block over `from`. Hints about partitions go above the block, the first one on top. The
    /// others speak of the block's tables, and go above those.
    static Relation around(SelectContext select, Relation from, UnaryOperator<Relation> block) {
        List<Relation.Hinted> hints = new ArrayList<>();
        for (var comment : select.HINT()) {
            String text = comment.getText();
            for (HintContext hint : Parsing.parse(
                            Tokens.of(text.substring("/*+".length(), text.length() - "*/".length())),
                            SqlGrammar::wholeHints)
                    .hint()) {
                hints.addFirst(new Relation.Hinted(
                        from,
                        name(hint.name()).toUpperCase(Locale.ROOT),
                        hint.expressions() == null ? List.of() : expressions(hint.expressions())));
            }
        }
        return wrap(block.apply(wrap(from, hints, false)), hints, true);
    }

    private static Relation wrap(Relation input, List<Relation.Hinted> hints, boolean partitioning) {
        Relation result = input;
        for (Relation.Hinted hint : hints) {
            result = hint.partitions() == partitioning
                    ? new Relation.Hinted(result, hint.name(), hint.parameters())
                    : result;
        }
        return result;
    }
}
