package dev.vonk.syntax.grammar;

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

    /// Without spaces, comments and the end-of-file token. Never fails: what makes no sense is a token too.
    public static List<Token> of(String sql) {
        // Fed UTF-16 units rather than code points, the lexer counts offsets as String and Origin do. The stream's
        // name is the text itself, so that any token leads back to it with no copy.
        CodePointBuffer units = CodePointBuffer.withChars(CharBuffer.wrap(sql.toCharArray()));
        return new ArrayList<>(new SqlLexer(CodePointCharStream.fromBuffer(units, sql)).getAllTokens());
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
