package dev.vonk.syntax.grammar;

import dev.vonk.data.error.Origin;
import dev.vonk.syntax.Expr;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.antlr.v4.runtime.tree.Trees;
import org.jspecify.annotations.Nullable;

/// A token that the lexer did not make: a parameter's value, or a part of the name that IDENTIFIER spells. Whatever
/// its text holds, it is one token. It has the place of what it stands for.
public final class Substitute extends CommonToken {
    private static final long serialVersionUID = 1;

    private final transient Expr.@Nullable Literal value;

    public Substitute(int type, String text, Expr.@Nullable Literal value, Token first, Token last) {
        super(first);
        setType(type);
        setText(text);
        setStopIndex(last.getStopIndex());
        this.value = value;
    }

    /// The text of `rule` as it was written, but with the substitutes in it, so that it can be kept and parsed
    /// again.
    public static String source(ParserRuleContext rule) {
        Origin place = Tokens.origin(rule);
        StringBuilder text = new StringBuilder();
        int copied = place.start();
        for (ParseTree node : Trees.getDescendants(rule)) {
            if (node instanceof TerminalNode leaf && leaf.getSymbol() instanceof Substitute token) {
                text.append(place.sql(), copied, Math.max(copied, token.getStartIndex()));
                // The spaces keep a value apart from its neighbours: `-` before `-1` would begin a comment.
                text.append(token.value == null ? token.getText() : " " + token.getText() + " ");
                copied = token.getStopIndex() + 1;
            }
        }
        return text.append(place.sql(), copied, place.end()).toString().strip();
    }

    /// Null unless it is a parameter's value.
    public Expr.@Nullable Literal value() {
        return value;
    }
}
