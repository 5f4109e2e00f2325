package dev.vonk.syntax;

import dev.vonk.data.error.VonkException;
import java.util.ArrayList;
import java.util.List;

/// Builds the grouping sets that ROLLUP and CUBE stand for. An element is a key, or several that go together.
public final class Groupings {
    private static final int MOST_SETS = 1 << 16;

    private Groupings() {}

    /// Each leading part of `elements`, from all of them down to none.
    public static Expr.GroupingSets rollup(List<List<Expr>> elements) {
        List<List<Expr>> sets = new ArrayList<>();
        for (int count = elements.size(); count >= 0; count--) {
            sets.add(flat(elements.subList(0, count)));
        }
        return new Expr.GroupingSets(flat(elements), List.copyOf(sets));
    }

    /// Each subset of `elements`.
    public static Expr.GroupingSets cube(List<List<Expr>> elements) {
        List<List<Expr>> sets = List.of(List.of());
        for (List<Expr> element : elements) {
            sets = product(sets, List.of(element, List.of()));
        }
        return new Expr.GroupingSets(flat(elements), sets);
    }

    /// Each set of `left` joined with each set of `right`.
    public static <T> List<List<T>> product(List<List<T>> left, List<List<T>> right) {
        if ((long) left.size() * right.size() > MOST_SETS) {
            throw VonkException.unsupported("more than " + MOST_SETS + " grouping sets");
        }
        return left.stream()
                .flatMap(first -> right.stream().map(second -> flat(List.of(first, second))))
                .toList();
    }

    public static <T> List<T> flat(List<List<T>> lists) {
        return lists.stream().flatMap(List::stream).toList();
    }
}
