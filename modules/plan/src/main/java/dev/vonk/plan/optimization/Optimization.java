package dev.vonk.plan.optimization;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Every rule and technique that only makes a query faster. docs/optimizations.md is made from this list, and a test
/// shows each at work.
public enum Optimization {
    FOLD_CONSTANTS(Group.EXPRESSIONS, "Computes a call on literals once."),
    PROPAGATE_NULLS(Group.EXPRESSIONS, "Replaces a call that has a null argument by null, where that is its result."),
    REMOVE_NULL_TESTS(Group.EXPRESSIONS, "Decides `IS NULL` for what cannot be null."),
    SIMPLIFY_CONNECTIVES(Group.EXPRESSIONS, "Flattens AND and OR, and drops neutral and repeated terms."),
    PUSH_DOWN_NEGATIONS(Group.EXPRESSIONS, "Moves NOT inwards until it vanishes."),
    SIMPLIFY_CONDITIONALS(Group.EXPRESSIONS, "Drops the branches of CASE and COALESCE that can never be chosen."),
    UNWRAP_CASTS(Group.EXPRESSIONS, "Compares a number with a literal in the number's own type."),
    FACTOR_DISJUNCTIONS(Group.EXPRESSIONS, "Takes what all branches of an OR share out of it."),
    MERGE_EQUALITIES_INTO_LISTS(Group.EXPRESSIONS, "Turns an OR of equalities into IN."),
    SHORTEN_LISTS(Group.EXPRESSIONS, "Drops repeated items from IN, and makes one item an equality."),
    DECIDE_SELF_COMPARISONS(Group.EXPRESSIONS, "Decides a comparison of a value with itself."),
    UNWRAP_BOOLEAN_COMPARISONS(Group.EXPRESSIONS, "Reads `b = true` as `b`."),
    PUSH_COMPARISONS_INTO_BRANCHES(Group.EXPRESSIONS, "Compares each literal result of a CASE, in place of the CASE."),
    CONDITIONALS_TO_CONDITIONS(Group.EXPRESSIONS, "Replaces a CASE that gives true or false by its condition."),
    EXTRACT_FROM_CONSTRUCTORS(
            Group.EXPRESSIONS, "Takes a member of a struct that is built on the spot from where it came."),
    YEARS_TO_DATE_RANGES(
            Group.EXPRESSIONS, "Turns a comparison of `year(day)` into a range of days, which prunes scans."),
    REMOVE_REPEATED_CALLS(Group.EXPRESSIONS, "Applies `upper`, `lower` or `abs` once where it is applied twice."),
    FLATTEN_CONCATENATIONS(Group.EXPRESSIONS, "Joins strings in one step, with no strings in between."),
    COLLAPSE_CASTS(Group.EXPRESSIONS, "Widens an integer in one step."),

    PUSH_FILTERS_BELOW_PROJECTIONS(Group.FILTERS, "Filters before columns are computed."),
    PUSH_FILTERS_BELOW_AGGREGATES(Group.FILTERS, "Applies a condition on grouping keys to the rows."),
    PUSH_FILTERS_BELOW_WINDOWS(Group.FILTERS, "Applies a condition on partition keys before the window."),
    PUSH_FILTERS_BELOW_GENERATORS(Group.FILTERS, "Filters before rows are exploded."),
    PUSH_FILTERS_BELOW_EXPANSIONS(Group.FILTERS, "Filters before UNPIVOT copies rows."),
    PUSH_FILTERS_BELOW_SHUFFLES(Group.FILTERS, "Filters before a sort or a repartition."),
    PUSH_FILTERS_INTO_UNIONS(Group.FILTERS, "Filters each branch of a union."),
    PUSH_FILTERS_INTO_JOIN_SIDES(Group.FILTERS, "Applies a condition on one side of a join to that side."),
    FILTERS_TO_JOIN_CONDITIONS(Group.FILTERS, "Makes a filter on both sides of an inner join its condition."),
    INFER_FILTERS_ACROSS_EQUALITIES(Group.FILTERS, "Carries a filter on a join key over to the other side."),
    DERIVE_FILTERS_FROM_DISJUNCTIONS(
            Group.FILTERS, "Applies to each side of a join what an OR over both implies for it."),
    PROPAGATE_CONSTANTS(Group.FILTERS, "Puts the literal in the place of a column that a filter equates with it."),
    MERGE_BOUNDS(Group.FILTERS, "Keeps the tightest of several bounds on a column."),
    DETECT_CONTRADICTIONS(Group.FILTERS, "Finds bounds that no value can meet, so that nothing is read."),
    ORDER_CONJUNCTS(Group.FILTERS, "Tests first what drops the most rows for the least work."),

    PRUNE_COLUMNS(Group.COLUMNS, "Drops the columns that nothing reads."),
    PRUNE_NESTED_FIELDS(Group.COLUMNS, "Reads only the used members of a Parquet struct."),
    MERGE_PROJECTS(Group.COLUMNS, "Makes one projection of two."),
    REMOVE_UNUSED_WINDOWS(Group.COLUMNS, "Drops a window none of whose results is read."),
    MERGE_WINDOWS(Group.COLUMNS, "Computes two windows with the same keys in one sort."),
    FLATTEN_UNIONS(Group.COLUMNS, "Makes one union of nested ones."),
    PROPAGATE_EMPTY_RELATIONS(Group.COLUMNS, "Replaces what can have no rows by an empty table."),
    REMOVE_EMPTY_BRANCHES(Group.COLUMNS, "Drops the empty branches of a union."),
    REMOVE_EMPTY_JOIN_SIDES(Group.COLUMNS, "Replaces a join with an empty side by what remains of it."),

    COMBINE_LIMITS(Group.ORDER, "Makes one limit of two."),
    PUSH_LIMITS_BELOW_PROJECTIONS(Group.ORDER, "Limits before columns are computed."),
    PUSH_LIMITS_INTO_UNIONS(Group.ORDER, "Limits each branch of a union."),
    PUSH_LIMITS_BELOW_OUTER_JOINS(Group.ORDER, "Limits the side whose rows an outer join keeps."),
    REMOVE_NEEDLESS_LIMITS(Group.ORDER, "Drops a limit on what has at most one row."),
    REMOVE_NEEDLESS_SORTS(Group.ORDER, "Drops a sort whose order nothing can observe."),
    REMOVE_SORTS_OF_ONE_ROW(Group.ORDER, "Drops a sort of what has at most one row."),
    REMOVE_NEEDLESS_SORT_KEYS(Group.ORDER, "Drops the sort keys that repeat, or follow keys that leave no ties."),
    COLLAPSE_REPARTITIONS(Group.ORDER, "Drops a shuffle whose rows are shuffled again at once."),

    CONDITIONALS_TO_FILTERS(Group.AGGREGATES, "Turns a CASE inside an aggregate into its FILTER."),
    COUNT_ROWS_FOR_NON_NULLS(Group.AGGREGATES, "Counts rows in the place of a column that has no nulls."),
    REMOVE_DERIVED_GROUP_KEYS(
            Group.AGGREGATES, "Computes a grouping key that follows from the others once for each group."),
    REMOVE_REDUNDANT_DISTINCT(Group.AGGREGATES, "Drops a DISTINCT of rows that are distinct already."),
    REMOVE_INNER_DISTINCT(
            Group.AGGREGATES, "Drops a DISTINCT below an aggregation that ignores repeats, through unions too."),
    SEPARATE_DISTINCT_AGGREGATES(
            Group.AGGREGATES, "Gives DISTINCT aggregates of different columns a scan each, where the groups are few."),
    SPLIT_DISTINCT_AGGREGATES(Group.AGGREGATES, "Computes DISTINCT aggregates in two parallel steps."),
    MERGE_SCALAR_AGGREGATES(Group.AGGREGATES, "Computes scalar subqueries over the same tables in one scan."),
    PUSH_AGGREGATES_BELOW_JOINS(
            Group.AGGREGATES, "Aggregates one side of a join first, where that leaves far fewer rows."),
    COUNT_FROM_METADATA(Group.AGGREGATES, "Takes COUNT from Parquet footers."),
    EXTREMES_FROM_METADATA(
            Group.AGGREGATES, "Takes MIN and MAX of whole numbers, decimals and dates from Parquet footers."),

    PULL_UP_CORRELATION(Group.JOINS, "Makes a correlated subquery a plain join, with no pass over the outer rows."),
    RELAX_SINGLE_JOINS(Group.JOINS, "Lets either side of a scalar subquery's join be built, if it cannot match twice."),
    SIMPLIFY_OUTER_JOINS(Group.JOINS, "Stops an outer join from padding rows that a later condition drops."),
    REMOVE_UNUSED_JOINS(Group.JOINS, "Drops a join that keeps each row once, if nothing reads its columns."),
    REORDER_JOINS(Group.JOINS, "Puts joins in their cheapest order."),
    PUSH_SEMI_JOINS_BELOW_JOINS(Group.JOINS, "Lets semi and anti joins take part in that order."),
    REORDER_LEFT_JOINS(Group.JOINS, "Lets left joins take part in that order."),
    PUSH_SEMI_JOINS_BELOW_AGGREGATES(Group.JOINS, "Applies a selective semi join on grouping keys to the rows."),
    ONE_ROW_SIDES_TO_SCALARS(
            Group.JOINS,
            "Makes a cross join with a one-row side a scalar subquery, whose values are projected as constants."),

    PUSH_FILTERS_INTO_SCANS(
            Group.PLANNING, "Lets the scan filter, and decode other columns only for the rows that pass."),
    AGGREGATE_PARTIALLY(Group.PLANNING, "Aggregates in each task before the shuffle."),
    ROLL_UP_FINEST_GROUPS(Group.PLANNING, "Aggregates the rows of grouping sets once, and copies only the groups."),
    SHARE_AGGREGATIONS(Group.PLANNING, "Runs an aggregation that occurs several times, as in a CTE, once."),
    TOP_K(Group.PLANNING, "Keeps only the first rows of a sort that has a limit."),
    LIMIT_EACH_PARTITION(Group.PLANNING, "Limits each partition before its rows are gathered."),
    WINDOW_GROUP_LIMIT(Group.PLANNING, "Turns a filter on a rank into a top-K for each group, before the shuffle."),
    SHARE_WINDOW_SHUFFLES(Group.PLANNING, "Shuffles once for windows with the same partition keys."),
    KEEP_SMALL_INPUTS_TOGETHER(Group.PLANNING, "Gives a few rows to one task."),
    BUILD_SMALLER_SIDE(Group.PLANNING, "Builds a join's table from its smaller side."),
    RUNTIME_FILTERS(Group.PLANNING, "Hands a join's keys to the scans of its other side."),
    PASS_RUNTIME_FILTERS_BELOW_AGGREGATES(Group.PLANNING, "Lets those filters pass an aggregation on their key."),
    PASS_RUNTIME_FILTERS_ACROSS_KEYS(Group.PLANNING, "Lets them reach both sides of another join on the same key."),
    DYNAMIC_PARTITION_PRUNING(
            Group.PLANNING,
            "Opens only the partitions that a join's keys name.",
            "spark.sql.optimizer.dynamicPartitionPruning.enabled"),

    COALESCE_PARTITIONS(
            Group.ADAPTING,
            "Gives small neighbouring partitions of a shuffle to one task.",
            "spark.sql.adaptive.coalescePartitions.enabled"),
    SPLIT_SKEWED_PARTITIONS(
            Group.ADAPTING,
            "Reads an oversized partition of a join in several tasks.",
            "spark.sql.adaptive.skewJoin.enabled"),
    PRUNE_EMPTY_STAGES(
            Group.ADAPTING,
            "Skips the other side of a join whose first side turned out empty.",
            "spark.sql.adaptive.enabled"),
    CHANGE_JOIN_STRATEGY(
            Group.ADAPTING, "Chooses a join's strategy again from a measured side.", "spark.sql.adaptive.enabled"),
    CHANGE_BUILD_SIDE(
            Group.ADAPTING, "Builds the other side when the first proves large.", "spark.sql.adaptive.enabled"),
    REORDER_REMAINING_JOINS(
            Group.ADAPTING,
            "Orders the remaining joins again when an estimate proves wrong.",
            "spark.sql.adaptive.enabled"),

    PRUNE_BY_STATISTICS(
            Group.RUNNING, "Skips the files, row groups, pages and cached zones whose bounds rule them out."),
    PRUNE_BY_VALUES(Group.RUNNING, "Skips the partitions and row groups none of whose known values can pass."),
    REORDER_SCAN_FILTERS(Group.RUNNING, "Moves the filters that reject most to the front, as the scan goes."),
    REST_IDLE_RUNTIME_FILTERS(Group.RUNNING, "Suspends a join's filter that rejects little."),
    DIVIDE_ROW_GROUPS(Group.RUNNING, "Shares a row group among threads that would otherwise stand idle."),
    EVALUATE_ON_DICTIONARIES(Group.RUNNING, "Evaluates an expression once for each entry of a dictionary."),
    SHARE_COMMON_SUBEXPRESSIONS(Group.RUNNING, "Evaluates what several expressions share once."),
    HASH_CONSTANT_LISTS(Group.RUNNING, "Looks a value up in an IN list, in place of comparing it with each item."),
    RANK_DENSE_KEYS(Group.RUNNING, "Indexes a join's integer keys in a bitmap, with no hashing."),
    FULL_KEY_RANGES(Group.RUNNING, "Filters a scan by two bounds where a join's keys leave no gap."),
    SEARCH_RANGES(Group.RUNNING, "Finds the rows of a range join by binary search, in place of a nested loop."),
    LOOK_UP_WHOLE_DICTIONARIES(Group.RUNNING, "Probes a join or its filter once for each entry of a dictionary."),
    REMEMBER_DICTIONARY_KEYS(Group.RUNNING, "Remembers the group or the match of each combination of dictionary ids."),
    CODE_GROUP_KEYS(Group.RUNNING, "Groups by small codes in the place of keys that come from dictionaries."),
    PACK_GROUP_KEYS(Group.RUNNING, "Groups by one word in the place of several numbers whose ranges fit into it."),
    INDEX_DENSE_GROUPS(Group.RUNNING, "Finds the group of a dense integer key in an array."),
    BYPASS_PARTIAL_AGGREGATION(Group.RUNNING, "Stops aggregating before the shuffle while that does not reduce."),
    RANK_PARTITION_KEYS(
            Group.RUNNING, "Sorts a window's rows by the rank of their partition, in place of its strings."),
    TOP_K_IN_SCAN(Group.RUNNING, "Has a scan skip the rows, pages and row groups that a top-K would turn away."),
    TOP_K_KEYS_FIRST(Group.RUNNING, "Scans the key of a small top-K first, and its other columns where it ends up."),
    TOP_K_THRESHOLD(Group.RUNNING, "Turns rows away from a top-K before they are copied.");

    public enum Group {
        EXPRESSIONS("Expressions"),
        FILTERS("Filters"),
        COLUMNS("Columns, windows and unions"),
        ORDER("Limits, sorts and shuffles"),
        AGGREGATES("Aggregation"),
        JOINS("Joins and subqueries"),
        PLANNING("Physical planning"),
        ADAPTING("Adaptive execution"),
        RUNNING("While operators run");

        private final String title;

        Group(String title) {
            this.title = title;
        }

        public String title() {
            return title;
        }
    }

    private final Group group;
    private final String description;
    private final @Nullable String setting;

    Optimization(Group group, String description) {
        this(group, description, null);
    }

    Optimization(Group group, String description, @Nullable String setting) {
        this.group = group;
        this.description = description;
        this.setting = setting;
    }

    /// Asked just before it would act. Returns false if it is excluded, and otherwise counts the use.
    public boolean applies() {
        return Optimizations.current().allow(this);
    }

    /// As users write it, such as `FoldConstants`.
    public String ruleName() {
        return Arrays.stream(name().split("_", -1))
                .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
                .collect(joining());
    }

    public Group group() {
        return group;
    }

    public String description() {
        return description;
    }

    /// Spark's own switch for it, if there is one. That then turns it off, and `excludedRules` does not.
    public @Nullable String setting() {
        return setting;
    }
}
