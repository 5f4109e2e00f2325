package dev.vonk.syntax.grammar;

import dev.vonk.data.error.VonkException;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenStream;
import org.jspecify.annotations.Nullable;

/// Remembers the first unsupported feature that the grammar met.
abstract class ParserBase extends Parser {
    private @Nullable VonkException refusal;

    ParserBase(TokenStream input) {
        super(input);
    }

    final void refuse(String feature) {
        if (refusal == null) {
            refusal = VonkException.unsupported(feature).at(Tokens.origin(_ctx.start, _input.LT(-1)));
        }
    }

    final @Nullable VonkException refusal() {
        return refusal;
    }

    static String upperCase(Token token) {
        return Tokens.upperCase(token);
    }
}
