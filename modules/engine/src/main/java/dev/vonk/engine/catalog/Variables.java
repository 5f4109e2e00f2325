package dev.vonk.engine.catalog;

import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.syntax.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The variables of a session, or those of one block of a script.
public final class Variables {
    /// The innermost block around the statement that this thread is running. Other users of the session do not see
    /// it.
    private static final ScopedValue<Optional<Variables>> LOCAL = ScopedValue.newInstance();

    /// One variable. The type of its value never changes.
    public static final class Slot {
        private final List<String> name;
        private final Expr defaultValue;
        private volatile Literal value;

        private Slot(List<String> name, Expr defaultValue, Literal value) {
            this.name = name;
            this.defaultValue = defaultValue;
            this.value = value;
        }

        public List<String> name() {
            return name;
        }

        public Expr defaultValue() {
            return defaultValue;
        }

        public Literal value() {
            return value;
        }

        public void set(@Nullable Object boxed) {
            value = new Literal(value.type(), boxed);
        }
    }

    private final List<String> qualifier;
    private final @Nullable Variables outer;
    private final Map<String, Slot> slots = new ConcurrentHashMap<>();

    private Variables(List<String> qualifier, @Nullable Variables outer) {
        this.qualifier = qualifier;
        this.outer = outer;
    }

    static Variables ofSession() {
        return new Variables(List.of("system", "session"), null);
    }

    public static Variables ofBlock(@Nullable String label, @Nullable Variables outer) {
        return new Variables(label == null ? List.of() : List.of(label), outer);
    }

    /// Runs `work` with the variables of `block` and of the blocks around it in reach, or with no local ones.
    public static <T extends @Nullable Object> T within(@Nullable Variables block, Supplier<T> work) {
        return ScopedValue.where(LOCAL, Optional.ofNullable(block)).call(work::get);
    }

    public static Optional<Variables> local() {
        return LOCAL.orElse(Optional.empty());
    }

    /// Whether all but the last part of `name` may qualify one of these variables.
    public boolean fits(List<String> name) {
        int skipped = qualifier.size() - (name.size() - 1);
        return skipped >= 0
                && qualifier
                        .subList(skipped, qualifier.size())
                        .equals(name.subList(0, name.size() - 1).stream()
                                .map(part -> part.toLowerCase(Locale.ROOT))
                                .toList());
    }

    /// Looks here first, then in the blocks around.
    ///
    /// @param key the last part of `name`, as [SessionCatalog#key] gives it
    public Optional<Slot> find(List<String> name, String key) {
        Slot slot = fits(name) ? slots.get(key) : null;
        return slot != null || outer == null ? Optional.ofNullable(slot) : outer.find(name, key);
    }

    public boolean has(String key) {
        return slots.containsKey(key);
    }

    public void declare(String key, Expr defaultValue, Literal value) {
        List<String> name = new ArrayList<>(qualifier);
        name.add(key);
        slots.put(key, new Slot(List.copyOf(name), defaultValue, value));
    }

    /// Returns whether there was such a variable.
    public boolean drop(String key) {
        return slots.remove(key) != null;
    }
}
