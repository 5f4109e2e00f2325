package dev.vonk.functions.lambda;

import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.MapType;
import dev.vonk.data.vector.Gather;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.Selection;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.eval.Closure;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.nested.Elements;
import dev.vonk.functions.nested.Lists;
import dev.vonk.functions.nested.Maps;
import dev.vonk.functions.nested.Operands;
import dev.vonk.plan.expression.Expression;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Functions that apply a lambda to each entry of a map.
final class MapLambdas {
    private MapLambdas() {}

    @Scalar(
            names = "map_filter",
            types = "map, any",
            about = "The entries for whose key and value the lambda is true.",
            example = "map_filter(map(1, 0, 2, 5), (k, v) -> k < v) => {2 -> 5}")
    static Expression bindFilter(Binding call) {
        return HigherOrder.withPredicate(call).declared();
    }

    @Scalar(names = "map_filter", types = "map, boolean -> $1")
    static Kernel filter(Site site) {
        return overEntries(
                site,
                (maps, _, truths, scratch) ->
                        Lists.keep(maps, Vectors.whereTrue(truths, Selection.all(truths.size()), scratch), scratch));
    }

    @Scalar(
            names = "transform_keys",
            types = "map, any",
            about = "The map with the lambda's result for each entry as its key.",
            example = "transform_keys(map(1, 5), (k, v) -> k + v) => {6 -> 5}")
    static Expression bindKeys(Binding call) {
        MapType map = (MapType) call.type(0);
        return call.declared(Maps.type(call, call.type(1), map.value(), map.valueContainsNull()));
    }

    @Scalar(names = "transform_keys", types = "map, any -> map", fails = Fails.IN_ANY_MODE, readsMode = true)
    static Kernel keys(Site site) {
        return overEntries(
                site,
                (maps, entries, keys, scratch) -> Maps.build(site, Lists.over(maps, keys), entries.getLast(), scratch));
    }

    @Scalar(
            names = "transform_values",
            types = "map, any",
            about = "The map with the lambda's result for each entry as its value.",
            example = "transform_values(map(1, 5), (k, v) -> k + v) => {1 -> 6}")
    static Expression bindValues(Binding call) {
        return call.declared(mapOfResults(((MapType) call.type(0)).key(), call));
    }

    @Scalar(names = "transform_values", types = "map, any -> map")
    static Kernel values(Site site) {
        return overEntries(site, (maps, entries, values, _) -> withEntries(maps, entries.getFirst(), values));
    }

    @Scalar(
            names = "map_zip_with",
            types = "map, map, any",
            about =
                    "For each key of either map, the lambda's result for the key and its two values, with NULL where a map lacks it.",
            example = "map_zip_with(map(1, 5), map(1, 6, 2, 7), (k, a, b) -> a + b) => {1 -> 11, 2 -> NULL}")
    static Expression bindZip(Binding call) {
        DataType key = HigherOrder.commonKey(call);
        return call.with(
                        Operands.withKeys(call, call.argument(0), key),
                        Operands.withKeys(call, call.argument(1), key),
                        call.argument(2))
                .declared(mapOfResults(key, call));
    }

    @Scalar(names = "map_zip_with", types = "map, map, any -> map")
    static Kernel zip(Site site) {
        Closure lambda = new Closure(site, 2);
        DataType key = ((MapType) site.type()).key();
        return (arguments, count, scratch) -> {
            List<ListVector> maps = List.of(Lists.of(arguments.get(0), scratch), Lists.of(arguments.get(1), scratch));
            List<Vector> keyLists = new ArrayList<>();
            maps.forEach(map -> keyLists.add(
                    Lists.over(map, Lists.keysAndValues(map, scratch).getFirst())));
            ListVector allKeys = Lists.concat(key, keyLists, count, scratch);
            int size = allKeys.elements().size();
            int[] firsts = Elements.firstEquals(key, allKeys, false, scratch);
            Selection distinct = Elements.distinct(firsts, size, scratch);
            ListVector keys = Lists.keep(allKeys, distinct, scratch);
            List<Vector> parameters = new ArrayList<>(List.of(keys.elements()));
            for (int side = 0; side < 2; side++) {
                ListVector map = maps.get(side);
                int[] sources = scratch.ints(size);
                Arrays.fill(sources, 0, size, -1);
                for (int row = 0; row < count; row++) {
                    int first = allKeys.starts()[row] + side * maps.getFirst().lengths()[row];
                    for (int i = map.lengths()[row] - 1; i >= 0; i--) {
                        sources[firsts[first + i]] = map.starts()[row] + i;
                    }
                }
                parameters.add(Lists.pick(
                        ((MapType) site.type(side)).value(),
                        Lists.keysAndValues(map, scratch).getLast(),
                        Gather.ints(sources, distinct.rows(), distinct.count(), scratch),
                        distinct.count(),
                        scratch));
            }
            return withEntries(
                    keys, keys.elements(), lambda.applyToEach(keys, parameters, arguments.getLast(), scratch));
        };
    }

    private interface FromResults {
        Vector make(ListVector packed, List<Vector> keysAndValues, Vector results, Scratch scratch);
    }

    private static Kernel overEntries(Site site, FromResults maker) {
        Closure lambda = new Closure(site, 1);
        return (arguments, _, scratch) -> {
            ListVector maps = Lists.packed(arguments.getFirst(), scratch);
            List<Vector> entries = Lists.keysAndValues(maps, scratch);
            return maker.make(maps, entries, lambda.applyToEach(maps, entries, arguments.getLast(), scratch), scratch);
        };
    }

    private static ListVector withEntries(ListVector lists, Vector keys, Vector values) {
        return Lists.over(lists, new StructVector(List.of(keys, values), null, keys.size()));
    }

    private static MapType mapOfResults(DataType key, Binding call) {
        Expression body = HigherOrder.body(call);
        return new MapType(key, body.type(), body.nullable());
    }
}
