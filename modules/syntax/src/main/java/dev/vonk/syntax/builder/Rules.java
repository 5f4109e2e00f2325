package dev.vonk.syntax.builder;

import static dev.vonk.syntax.grammar.Tokens.origin;

import dev.vonk.data.error.VonkException;
import org.antlr.v4.runtime.ParserRuleContext;

/// What all builders need of a parse tree.
final class Rules {
    private Rules() {}

    /// For the default branch of a switch over a rule's alternatives, which ANTLR does not seal.
    static IllegalStateException unhandled(ParserRuleContext rule) {
        return new IllegalStateException("No builder for " + rule.getClass().getSimpleName());
    }

    static VonkException error(String condition, String reason, ParserRuleContext place) {
        return VonkException.parse(condition, reason).at(origin(place));
    }

    static VonkException unsupported(String feature, ParserRuleContext place) {
        return VonkException.unsupported(feature).at(origin(place));
    }
}
