package dev.vonk.syntax.builder;

import static dev.vonk.syntax.grammar.Tokens.origin;

import dev.vonk.syntax.Expr;
import dev.vonk.syntax.grammar.SqlGrammar.MultipartNameContext;
import dev.vonk.syntax.grammar.SqlGrammar.NameListContext;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;

public final class NameBuilder {
    private NameBuilder() {}

    public static List<String> parts(MultipartNameContext name) {
        return name.name().stream().map(NameBuilder::name).toList();
    }

    static Expr.Name column(MultipartNameContext name) {
        return new Expr.Name(parts(name), null, origin(name));
    }

    static List<String> names(NameListContext list) {
        return list.name().stream().map(NameBuilder::name).toList();
    }

    /// The name that a rule of one token spells.
    static String name(ParserRuleContext name) {
        return unquote(name.start.getText());
    }

    public static String unquote(String text) {
        boolean quoted = text.length() > 1 && text.startsWith("`") && text.endsWith("`");
        return quoted ? text.substring(1, text.length() - 1).replace("``", "`") : text;
    }
}
