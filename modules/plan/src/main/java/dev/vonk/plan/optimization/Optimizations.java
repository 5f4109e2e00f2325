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
        if (!settings.get(Setting.ENHANCEMENTS)) {
            allowed.excluded.addAll(beyondSpark());
        }
        return allowed;
    }

    /// Those that Spark has no counterpart of.
    public static Set<Optimization> beyondSpark() {
        return EnumSet.of(
                Optimization.MERGE_EQUALITIES_INTO_LISTS,
                Optimization.YEARS_TO_DATE_RANGES,
                Optimization.MERGE_BOUNDS,
                Optimization.DETECT_CONTRADICTIONS,
                Optimization.ORDER_CONJUNCTS,
                Optimization.REMOVE_NEEDLESS_SORT_KEYS,
                Optimization.CONDITIONALS_TO_FILTERS,
                Optimization.REMOVE_DERIVED_GROUP_KEYS,
                Optimization.PUSH_AGGREGATES_BELOW_JOINS,
                Optimization.COUNT_FROM_METADATA,
                Optimization.EXTREMES_FROM_METADATA,
                Optimization.REORDER_LEFT_JOINS,
                Optimization.ONE_ROW_SIDES_TO_SCALARS,
                Optimization.ROLL_UP_FINEST_GROUPS,
                Optimization.KEEP_SMALL_INPUTS_TOGETHER,
                Optimization.PASS_RUNTIME_FILTERS_BELOW_AGGREGATES,
                Optimization.PASS_RUNTIME_FILTERS_ACROSS_KEYS,
                Optimization.REORDER_REMAINING_JOINS,
                Optimization.REORDER_SCAN_FILTERS,
                Optimization.REST_IDLE_RUNTIME_FILTERS,
                Optimization.EVALUATE_ON_DICTIONARIES,
                Optimization.RANK_DENSE_KEYS,
                Optimization.SEARCH_RANGES,
                Optimization.LOOK_UP_WHOLE_DICTIONARIES,
                Optimization.REMEMBER_DICTIONARY_KEYS,
                Optimization.CODE_GROUP_KEYS,
                Optimization.INDEX_DENSE_GROUPS,
                Optimization.BYPASS_PARTIAL_AGGREGATION,
                Optimization.DIVIDE_ROW_GROUPS,
                Optimization.TOP_K_IN_SCAN,
                Optimization.TOP_K_THRESHOLD);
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

    /// Counts the [#uses] of another process too.
    public void add(Map<Optimization, Long> counts) {
        counts.forEach((each, count) -> uses.addAndGet(each.ordinal(), count));
    }

    boolean allow(Optimization optimization) {
        if (excluded.contains(optimization)) {
            return false;
        }
        uses.incrementAndGet(optimization.ordinal());
        return true;
    }
}
