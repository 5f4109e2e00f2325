package dev.vonk.syntax.grammar;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.IntStream;
import org.antlr.v4.runtime.Lexer;

/// The lexical rules that are simpler or quicker in Java than in the grammar.
abstract class LexerBase extends Lexer {
    LexerBase(CharStream input) {
        super(input);
    }

    final void recogniseKeyword() {
        setType(Keywords.TYPES.getOrDefault(getText().toUpperCase(Locale.ROOT), SqlLexer.WORD));
    }

    final boolean wordContinues() {
        int next = _input.LA(1);
        return next == '_' || (next < 128 && Character.isLetterOrDigit(next));
    }

    /// Called after the opening mark. Comments nest, but a hint inside one opens nothing.
    final void skipNestedComment() {
        int depth = 1;
        while (depth > 0 && _input.LA(1) != IntStream.EOF) {
            if (_input.LA(1) == '*' && _input.LA(2) == '/') {
                depth--;
                _input.consume();
            } else if (_input.LA(1) == '/' && _input.LA(2) == '*' && _input.LA(3) != '+') {
                depth++;
                _input.consume();
            }
            _input.consume();
        }
        if (depth == 0) {
            skip();
        }
    }

    /// A class of its own, because the generated lexer's names are not yet set while its superclass is
    /// initialised.
    private static final class Keywords {
        static final Map<String, Integer> TYPES = new HashMap<>();

        static {
            for (int type = 1; type < SqlLexer.SEMICOLON; type++) {
                TYPES.put(SqlLexer.VOCABULARY.getSymbolicName(type), type);
            }
        }
    }
}
