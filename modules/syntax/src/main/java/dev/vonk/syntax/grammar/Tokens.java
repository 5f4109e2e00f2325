package dev.vonk.syntax.grammar;

import dev.vonk.data.Limits;
import dev.vonk.data.error.Origin;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.CodePointBuffer;
import org.antlr.v4.runtime.CodePointCharStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/// SQL text as tokens, and the way back from tokens to places in the text.
public final class Tokens {
    private Tokens() {}

    /// Without spaces, comments and the end-of-file token. What makes no sense is a token too. Reading
    /// stops at the first statement that is too long.
    public static List<Token> of(String sql) {
        // Fed UTF-16 units rather than code points, the lexer counts offsets as String and Origin do. The stream's
        // name is the text itself, so that any token leads back to it with no copy.
        CodePointBuffer units = CodePointBuffer.withChars(CharBuffer.wrap(sql.toCharArray()));
        SqlLexer lexer = new SqlLexer(CodePointCharStream.fromBuffer(units, sql));
        List<Token> tokens = new ArrayList<>();
        int inStatement = 0;
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            tokens.add(token);
            inStatement = token.getType() == SqlLexer.SEMICOLON ? 0 : inStatement + 1;
            if (inStatement > Limits.TOKENS) {
                throw Limits.exceeded(
                        "A statement has",
                        Limits.TOKENS,
                        "words, values and signs. Put its data in a file or a DataFrame.");
            }
        }
        return tokens;
    }

    public static Origin origin(ParserRuleContext rule) {
        return origin(rule.start, rule.stop);
    }

    public static Origin origin(Token first, Token last) {
        return new Origin(first.getInputStream().getSourceName(), first.getStartIndex(), last.getStopIndex() + 1);
    }

    public static String upperCase(Token token) {
        return token.getText().toUpperCase(Locale.ROOT);
    }

    public static String lowerCase(Token token) {
        return token.getText().toLowerCase(Locale.ROOT);
    }

    /// Whether nothing, not even a space, lies between the two.
    public static boolean touch(Token left, Token right) {
        return left.getStopIndex() + 1 == right.getStartIndex();
    }

    public static boolean isName(Token token) {
        return isWord(token) || token.getType() == SqlLexer.QUOTED_NAME;
    }

    static boolean isWord(Token token) {
        return token.getType() == SqlLexer.WORD || (token.getType() > 0 && token.getType() < SqlLexer.SEMICOLON);
    }
}
