package dev.vonk.syntax.grammar;

import static java.util.stream.Collectors.joining;

import dev.vonk.data.error.Origin;
import dev.vonk.data.error.VonkException;
import java.util.List;
import org.antlr.v4.runtime.InputMismatchException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.IntervalSet;

/// Puts the parser's failures into words.
final class SyntaxErrors {
    private static final int MOST_EXPECTED = 3;
    private static final int MOST_QUOTED = 40;

    private SyntaxErrors() {}

    static void checkComplete(List<Token> tokens) {
        if (tokens.isEmpty()) {
            throw VonkException.parse("PARSE_EMPTY_STATEMENT", "The SQL text is empty.");
        }
        Token last = tokens.getLast();
        if (last.getType() == SqlLexer.UNCLOSED_COMMENT) {
            throw VonkException.parse("UNCLOSED_BRACKETED_COMMENT", "This comment has no closing */.")
                    .at(Tokens.origin(last, last));
        }
    }

    static VonkException describe(RecognitionException failure, List<Token> tokens) {
        Token token = failure.getOffendingToken();
        if (token.getType() == Token.EOF) {
            Origin last = Tokens.origin(tokens.getLast(), tokens.getLast());
            return VonkException.parse("PARSE_SYNTAX_ERROR", "Syntax error: the text ends too soon" + expected(failure))
                    .at(new Origin(last.sql(), last.end(), last.end()));
        }
        return describe(failure, token, tokens).at(Tokens.origin(token, token));
    }

    private static VonkException describe(RecognitionException failure, Token token, List<Token> tokens) {
        String text = token.getText();
        if (token.getType() == SqlLexer.UNCLOSED_QUOTE) {
            return VonkException.parse("PARSE_SYNTAX_ERROR", "Syntax error: this quote is never closed.");
        }
        if (token instanceof Substitute && token.getType() == SqlLexer.DOT) {
            return VonkException.parse(
                    "IDENTIFIER_TOO_MANY_NAME_PARTS",
                    "A name in this place has one part. Put one that holds a dot in backquotes.");
        }
        boolean foreignLetter = token.getType() == SqlLexer.STRAY_CHARACTER && Character.isLetter(text.codePointAt(0));
        if (foreignLetter || isHyphenInName(token, tokens)) {
            return VonkException.parse(
                    "INVALID_IDENTIFIER", "A name that holds '" + text + "' must be written in backquotes.");
        }
        String quoted = text.length() > MOST_QUOTED ? text.substring(0, MOST_QUOTED) + "..." : text;
        return VonkException.parse("PARSE_SYNTAX_ERROR", "Syntax error at '" + quoted + "'" + expected(failure));
    }

    private static boolean isHyphenInName(Token token, List<Token> tokens) {
        int index = token.getTokenIndex();
        return token.getType() == SqlLexer.HYPHEN
                && index > 0
                && Tokens.isWord(tokens.get(index - 1))
                && Tokens.touch(tokens.get(index - 1), token);
    }

    /// The end of the sentence: what could stand here, if that is little enough to help.
    private static String expected(RecognitionException failure) {
        IntervalSet expected = failure.getExpectedTokens();
        if (!(failure instanceof InputMismatchException)
                || expected.size() > MOST_EXPECTED
                || expected.contains(Token.EOF)) {
            return ".";
        }
        return expected.toList().stream()
                .map(SqlLexer.VOCABULARY::getDisplayName)
                .collect(joining(" or ", " (expected ", ")."));
    }
}
