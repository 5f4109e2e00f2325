package dev.vonk.engine.procedural;

import dev.vonk.data.error.VonkException;
import dev.vonk.engine.catalog.Variables;
import dev.vonk.syntax.Step;
import dev.vonk.syntax.Step.Handler;
import dev.vonk.syntax.Step.Trigger;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// A block of a script while it runs, or one round of a FOR.
///
/// @param owner the block or the FOR
record Frame(
        Step owner,
        Variables variables,
        List<Handler> handlers,
        @Nullable Frame outer) {
    static Frame of(Step owner, @Nullable String label, @Nullable Frame outer) {
        return new Frame(owner, Variables.ofBlock(label, outer == null ? null : outer.variables), List.of(), outer);
    }

    Frame withHandlers(List<Handler> active) {
        return new Frame(owner, variables, active, outer);
    }

    /// The handler of this frame that fits `failure` most closely.
    Optional<Handler> handlerFor(VonkException failure) {
        return triggers(failure).stream()
                .flatMap(trigger ->
                        handlers.stream().filter(handler -> handler.triggers().contains(trigger)))
                .findFirst();
    }

    /// No handler stops a cancellation or hides a fault of ours. Nor does one hide what Vonk lacks, where Spark
    /// would have carried out the statement.
    private static List<Trigger> triggers(VonkException failure) {
        String condition = failure.condition();
        if (Set.of("OPERATION_CANCELED", "INTERNAL_ERROR", "UNSUPPORTED_FEATURE")
                .contains(condition)) {
            return List.of();
        }
        String state = Objects.requireNonNullElse(failure.sqlState(), "");
        return List.of(
                new Trigger(condition, false),
                new Trigger(condition.replaceFirst("\\..*", ""), false),
                new Trigger(state, true),
                state.startsWith("02") ? Trigger.NOT_FOUND : Trigger.ANY_EXCEPTION);
    }
}
