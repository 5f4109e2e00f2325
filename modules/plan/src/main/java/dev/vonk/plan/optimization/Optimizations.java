package dev.vonk.plan.optimization;

import dev.vonk.data.Setting;
import dev.vonk.data.Settings;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.function.Supplier;

/// The optimisations that one query may use, and how often it has. They act in all layers, down to a hash table, so
/// this is bound to the query's threads and not handed down.
public final class Optimizations {
    private static final Optimization[] ALL = Optimization.values();
    private static final ScopedValue<Optimizations> CURRENT = ScopedValue.newInstance();
    private static final Optimizations OUTSIDE_QUERIES = of(Settings.DEFAULTS);

    private final Set<Optimization> excluded = EnumSet.noneOf(Optimization.class);
    private final AtomicLongArray uses = new AtomicLongArray(ALL.length);

    private Optimizations() {}

    /// As in Spark, a rule may be named with a package, and one that is unknown is passed over.
    public static Optimizations of(Settings settings) {
        Optimizations allowed = new Optimizations();
        String names = settings.get(Setting.EXCLUDED_RULES);
        for (String name : names.isEmpty() ? new String[0] : names.split(",", -1)) {
            String simple = name.substring(name.lastIndexOf('.') + 1).strip();
            for (Optimization each : ALL) {
                if (each.setting() == null && each.ruleName().equals(simple)) {
                    allowed.excluded.add(each);
                }
            }
        }
        if (!settings.get(Setting.OPTIMIZER)) {
            allowed.excluded.addAll(EnumSet.of(
                    Optimization.SHARE_AGGREGATIONS,
                    Optimization.WINDOW_GROUP_LIMIT,
                    Optimization.RUNTIME_FILTERS,
                    Optimization.SEARCH_RANGES));
        }
        return allowed;
    }

    public static Optimizations current() {
        return CURRENT.orElse(OUTSIDE_QUERIES);
    }

    public <T> T call(Supplier<T> work) {
        return ScopedValue.where(CURRENT, this).call(work::get);
    }

    public void run(Runnable work) {
        ScopedValue.where(CURRENT, this).run(work);
    }

    /// For those that were used at all.
    public Map<Optimization, Long> uses() {
        Map<Optimization, Long> counts = new EnumMap<>(Optimization.class);
        for (Optimization each : ALL) {
            if (uses.get(each.ordinal()) > 0) {
                counts.put(each, uses.get(each.ordinal()));
            }
        }
        return counts;
    }

    boolean allow(Optimization optimization) {
        if (excluded.contains(optimization)) {
            return false;
        }
        uses.incrementAndGet(optimization.ordinal());
        return true;
    }
}
