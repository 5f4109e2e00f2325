package dev.vonk.syntax.builder;

import dev.vonk.data.error.Origin;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.grammar.SqlGrammar.NameContext;
import dev.vonk.syntax.grammar.SqlGrammar.PathStepContext;
import dev.vonk.syntax.grammar.SqlGrammar.VariantPathContext;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;

/// `v:a.b[0]` is `variant_get(v, '$.a.b[0]')`, named after its last key.
final class VariantPathBuilder {
    private VariantPathBuilder() {}

    static Expr path(Expr variant, VariantPathContext written, Origin origin) {
        StringBuilder path = new StringBuilder("$");
        String lastKey = null;
        for (ParserRuleContext step : written.getRuleContexts(ParserRuleContext.class)) {
            if (step instanceof NameContext name) {
                // As in Spark, a dot separates keys even between backquotes.
                String keys = NameBuilder.name(name);
                lastKey = keys.substring(keys.lastIndexOf('.') + 1);
                path.append('.').append(keys);
            } else if (step instanceof PathStepContext bracket && bracket.string() != null) {
                lastKey = Strings.text(bracket.string());
                char quote = lastKey.contains("'") ? '"' : '\'';
                path.append('[').append(quote).append(lastKey).append(quote).append(']');
            } else {
                path.append(step.getText());
            }
        }
        Expr part =
                new Expr.Call("variant_get", List.of(variant, LiteralBuilder.of(path.toString())), false, null, origin);
        return lastKey == null ? part : new Expr.Alias(part, lastKey);
    }
}
