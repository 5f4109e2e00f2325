package dev.vonk.syntax;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.Names;
import dev.vonk.data.type.StringType;
import dev.vonk.syntax.builder.ExpressionBuilder;
import dev.vonk.syntax.grammar.Parsing;
import dev.vonk.syntax.grammar.SqlGrammar;
import dev.vonk.syntax.grammar.SqlLexer;
import dev.vonk.syntax.grammar.Substitute;
import dev.vonk.syntax.grammar.Tokens;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/// Puts the name that each `IDENTIFIER(text)` spells in its place, before the statement is parsed, so that the clause
/// works wherever a name does. The parts come out quoted: they cannot become keywords or anything else.
final class IdentifierClauses {
    private IdentifierClauses() {}

    static List<Token> replace(List<Token> tokens, Bindings bindings) {
        List<Token> replaced = new ArrayList<>(tokens.size());
        int next = 0;
        while (next < tokens.size()) {
            int end = clauseEnd(tokens, next);
            if (end < 0) {
                replaced.add(tokens.get(next++));
                continue;
            }
            Token first = tokens.get(next);
            Token last = tokens.get(end);
            try {
                for (String part :
                        SqlParser.multipartName(text(replace(tokens.subList(next + 2, end), bindings), bindings))) {
                    replaced.add(new Substitute(SqlLexer.QUOTED_NAME, Names.quote(part), null, first, last));
                    replaced.add(new Substitute(SqlLexer.DOT, ".", null, first, last));
                }
            } catch (VonkException e) {
                throw e.at(Tokens.origin(first, last));
            }
            replaced.removeLast();
            next = end + 1;
        }
        return replaced;
    }

    private static String text(List<Token> argument, Bindings bindings) {
        Expr value = ExpressionBuilder.selectItem(
                Parsing.parse(argument, SqlGrammar::wholeExpression).selectItem());
        return value instanceof Expr.Literal(StringType _, Bytes text)
                ? text.toString()
                : bindings.identifiers().apply(value);
    }

    /// The position of the parenthesis that closes a clause which begins at `start`, or -1 if none begins there.
    private static int clauseEnd(List<Token> tokens, int start) {
        if (tokens.get(start).getType() != SqlLexer.IDENTIFIER
                || (start > 0
                        && tokens.get(start - 1).getType() == SqlLexer.COLON
                        && Tokens.touch(tokens.get(start - 1), tokens.get(start)))) {
            return -1;
        }
        int depth = 0;
        for (int i = start + 1; i < tokens.size(); i++) {
            int type = tokens.get(i).getType();
            depth += type == SqlLexer.OPEN_PARENTHESIS ? 1 : type == SqlLexer.CLOSE_PARENTHESIS ? -1 : 0;
            if (depth <= 0) {
                return i > start + 2 ? i : -1;
            }
        }
        return -1;
    }
}
