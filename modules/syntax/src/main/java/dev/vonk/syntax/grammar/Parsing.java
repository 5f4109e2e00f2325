package dev.vonk.syntax.grammar;

import static java.util.Objects.requireNonNull;

import dev.vonk.data.Limits;
import dev.vonk.data.error.VonkException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/// Runs a rule of the grammar over tokens.
public final class Parsing {
    private Parsing() {}

    /// As [#parse], and a statement of a kind that only Spark has is refused by name.
    public static SqlGrammar.StatementContext statement(List<Token> tokens) {
        UnsupportedStatements.refuse(tokens);
        return parse(tokens, SqlGrammar::wholeStatement).statement();
    }

    /// Whether this is `FROM ... INSERT`, or WITH before an INSERT, DELETE, UPDATE or MERGE.
    public static boolean insertsAfterSource(List<Token> tokens) {
        if (tokens.isEmpty()
                || !Set.of(SqlLexer.WITH, SqlLexer.FROM)
                        .contains(tokens.getFirst().getType())) {
            return false;
        }
        return changesRowsAfterWith(tokens)
                || IntStream.range(1, tokens.size())
                        .anyMatch(i -> tokens.get(i - 1).getType() == SqlLexer.INSERT
                                && Set.of(SqlLexer.INTO, SqlLexer.OVERWRITE)
                                        .contains(tokens.get(i).getType()));
    }

    private static boolean changesRowsAfterWith(List<Token> tokens) {
        int depth = 0;
        for (int i = 1; i < tokens.size() - 1; i++) {
            int type = tokens.get(i).getType();
            if (type == SqlLexer.OPEN_PARENTHESIS) {
                depth++;
            } else if (type == SqlLexer.CLOSE_PARENTHESIS && --depth == 0) {
                int next = tokens.get(i + 1).getType();
                if (!Set.of(SqlLexer.COMMA, SqlLexer.AS, SqlLexer.MAX, SqlLexer.OPEN_PARENTHESIS)
                        .contains(next)) {
                    return tokens.getFirst().getType() == SqlLexer.WITH
                            && Set.of(SqlLexer.DELETE, SqlLexer.UPDATE, SqlLexer.MERGE)
                                    .contains(next);
                }
            }
        }
        return false;
    }

    /// SLL prediction is much the quicker, but rejects a little that is valid, so LL has the last word.
    public static <T> T parse(List<Token> tokens, Function<SqlGrammar, T> rule) {
        SyntaxErrors.checkComplete(tokens);
        checkNesting(tokens);
        try {
            SqlGrammar quick = parser(tokens, PredictionMode.SLL);
            T tree = rule.apply(quick);
            if (quick.refusal() == null) {
                return tree;
            }
        } catch (ParseCancellationException _) {
            // Decided below.
        }
        SqlGrammar exact = parser(tokens, PredictionMode.LL);
        try {
            T tree = rule.apply(exact);
            throwRefusal(exact);
            return tree;
        } catch (ParseCancellationException e) {
            throwRefusal(exact);
            throw SyntaxErrors.describe((RecognitionException) requireNonNull(e.getCause()), tokens);
        }
    }

    private static void checkNesting(List<Token> tokens) {
        int open = 0;
        for (Token token : tokens) {
            open += switch (token.getType()) {
                case SqlLexer.OPEN_PARENTHESIS, SqlLexer.OPEN_BRACKET -> 1;
                case SqlLexer.CLOSE_PARENTHESIS, SqlLexer.CLOSE_BRACKET -> -1;
                default -> 0;
            };
            if (open > Limits.BRACKETS) {
                throw Limits.exceeded("Brackets are nested", Limits.BRACKETS, "deep.")
                        .at(Tokens.origin(token, token));
            }
        }
    }

    private static void throwRefusal(SqlGrammar parser) {
        VonkException refusal = parser.refusal();
        if (refusal != null) {
            throw refusal;
        }
    }

    private static SqlGrammar parser(List<Token> tokens, PredictionMode mode) {
        SqlGrammar parser = new SqlGrammar(new CommonTokenStream(new ListTokenSource(tokens)));
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        parser.getInterpreter().setPredictionMode(mode);
        return parser;
    }
}
