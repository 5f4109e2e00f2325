package dev.vonk.syntax.builder;

import static dev.vonk.syntax.builder.ExpressionBuilder.expression;
import static dev.vonk.syntax.builder.ExpressionBuilder.expressions;
import static dev.vonk.syntax.builder.NameBuilder.name;
import static dev.vonk.syntax.grammar.Tokens.origin;

import dev.vonk.data.error.VonkException;
import dev.vonk.syntax.WindowSpec;
import dev.vonk.syntax.WindowSpec.Bound;
import dev.vonk.syntax.WindowSpec.Edge;
import dev.vonk.syntax.WindowSpec.Frame;
import dev.vonk.syntax.WindowSpec.Offset;
import dev.vonk.syntax.grammar.SqlGrammar.FrameBoundContext;
import dev.vonk.syntax.grammar.SqlGrammar.FrameContext;
import dev.vonk.syntax.grammar.SqlGrammar.NamedWindowContext;
import dev.vonk.syntax.grammar.SqlGrammar.WindowByNameContext;
import dev.vonk.syntax.grammar.SqlGrammar.WindowClauseContext;
import dev.vonk.syntax.grammar.SqlGrammar.WindowContext;
import dev.vonk.syntax.grammar.SqlGrammar.WindowInPlaceContext;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;

/// What follows OVER.
final class WindowBuilder {
    private WindowBuilder() {}

    static WindowSpec window(WindowContext written) {
        WindowContext window = written instanceof WindowByNameContext reference ? definition(reference) : written;
        window = window instanceof WindowByNameContext alias ? definition(alias) : window;
        if (!(window instanceof WindowInPlaceContext spec)) {
            throw VonkException.parse(
                            "INVALID_SQL_SYNTAX.INVALID_WINDOW_REFERENCE",
                            "A window's name must lead to a definition, and not to another name.")
                    .at(origin(window));
        }
        return new WindowSpec(
                spec.expressions() == null ? List.of() : expressions(spec.expressions()),
                spec.sortKeys() == null ? List.of() : QueryBuilder.sortKeys(spec.sortKeys()),
                spec.frame() == null ? null : frame(spec.frame()));
    }

    /// Looks in the WINDOW clauses around `reference`, the nearest first.
    private static WindowContext definition(WindowByNameContext reference) {
        String wanted = name(reference.name());
        for (ParserRuleContext around = reference; around != null; around = around.getParent()) {
            List<NamedWindowContext> found = around.getRuleContexts(WindowClauseContext.class).stream()
                    .flatMap(clause -> clause.namedWindow().stream())
                    .filter(named -> name(named.name()).equalsIgnoreCase(wanted))
                    .toList();
            if (found.size() > 1) {
                throw VonkException.parse(
                                "INVALID_SQL_SYNTAX.REPETITIVE_WINDOW_DEFINITION",
                                "The window `" + wanted + "` is defined twice.")
                        .at(origin(found.getLast()));
            }
            if (!found.isEmpty()) {
                return found.getFirst().window();
            }
        }
        throw VonkException.analysis("MISSING_WINDOW_SPECIFICATION", "No WINDOW clause defines `" + wanted + "`.")
                .at(origin(reference));
    }

    private static Frame frame(FrameContext frame) {
        List<Bound> bounds =
                frame.frameBound().stream().map(WindowBuilder::bound).toList();
        return new Frame(
                frame.ROWS() != null, bounds.getFirst(), bounds.size() == 1 ? Edge.CURRENT_ROW : bounds.getLast());
    }

    private static Bound bound(FrameBoundContext bound) {
        boolean preceding = bound.PRECEDING() != null;
        if (bound.expression() != null) {
            return new Offset(expression(bound.expression()), preceding);
        }
        return bound.CURRENT() != null
                ? Edge.CURRENT_ROW
                : preceding ? Edge.UNBOUNDED_PRECEDING : Edge.UNBOUNDED_FOLLOWING;
    }
}
