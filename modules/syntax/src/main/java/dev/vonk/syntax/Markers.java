package dev.vonk.syntax;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.syntax.builder.NameBuilder;
import dev.vonk.syntax.grammar.SqlLexer;
import dev.vonk.syntax.grammar.Substitute;
import dev.vonk.syntax.grammar.Tokens;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.Token;

/// Gives the parameter markers `?` and `:name` their values. Each becomes a single token, so a value can stand
/// wherever the grammar takes a literal, a string or a whole number, and is never read as SQL. A marker that has no
/// value stays, and the builder reports it.
final class Markers {
    private Markers() {}

    static List<Token> bind(List<Token> tokens, Bindings bindings) {
        if (bindings.named().isEmpty() && bindings.positional().isEmpty()) {
            return tokens;
        }
        requireOneKind(tokens);
        List<Token> bound = new ArrayList<>();
        Iterator<Bindings.Value> positional = bindings.positional().iterator();
        int next = 0;
        while (next < tokens.size()) {
            Token token = tokens.get(next);
            Bindings.Value named = isNamed(tokens, next)
                    ? bindings.named()
                            .get(NameBuilder.unquote(tokens.get(next + 1).getText()))
                    : null;
            if (named != null) {
                bound.add(token(named, token, tokens.get(++next)));
            } else if (token.getType() == SqlLexer.QUESTION_MARK && positional.hasNext()) {
                bound.add(token(positional.next(), token, token));
            } else {
                bound.add(token);
            }
            next++;
        }
        return bound;
    }

    /// Whether there are markers with names, and none without.
    static boolean areNamed(List<Token> tokens) {
        return hasNamed(tokens) && !hasPositional(tokens);
    }

    private static void requireOneKind(List<Token> tokens) {
        if (hasPositional(tokens) && hasNamed(tokens)) {
            throw VonkException.analysis(
                    "INVALID_QUERY_MIXED_QUERY_PARAMETERS", "A statement has either ? or :name markers, and not both.");
        }
    }

    private static boolean hasPositional(List<Token> tokens) {
        return tokens.stream().anyMatch(token -> token.getType() == SqlLexer.QUESTION_MARK);
    }

    private static boolean hasNamed(List<Token> tokens) {
        return IntStream.range(0, tokens.size()).anyMatch(i -> isNamed(tokens, i));
    }

    /// A colon also follows a field's name, a label, or a value that a path leads into. A keyword can be such a
    /// name, and counts as one if the colon touches it.
    private static boolean isNamed(List<Token> tokens, int colon) {
        if (colon == 0 || colon + 1 >= tokens.size() || tokens.get(colon).getType() != SqlLexer.COLON) {
            return false;
        }
        Token name = tokens.get(colon + 1);
        if (!Tokens.isName(name) || !Tokens.touch(tokens.get(colon), name)) {
            return false;
        }
        Token before = tokens.get(colon - 1);
        return switch (before.getType()) {
            case SqlLexer.CLOSE_PARENTHESIS, SqlLexer.CLOSE_BRACKET -> false;
            case SqlLexer.WORD, SqlLexer.QUOTED_NAME ->
                !Tokens.touch(before, tokens.get(colon)) && colon > 1 && isNamed(tokens, colon - 2);
            default -> !(Tokens.isName(before) && Tokens.touch(before, tokens.get(colon)));
        };
    }

    private static Token token(Bindings.Value value, Token first, Token last) {
        Expr.Literal literal = value.literal();
        if (literal.value() instanceof Bytes text && literal.type().equals(StringType.STRING)) {
            return new Substitute(SqlLexer.STRING_LITERAL, Names.literal(text.toString()), literal, first, last);
        } else if (literal.value() instanceof Long number && literal.type() == SimpleType.INT) {
            return new Substitute(SqlLexer.INTEGER_LITERAL, number.toString(), literal, first, last);
        }
        return new Substitute(SqlLexer.QUESTION_MARK, value.sql(), literal, first, last);
    }
}
