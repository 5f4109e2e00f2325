package dev.vonk.planner.analyzer;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.syntax.Expr;
import dev.vonk.syntax.FrameVerb;
import dev.vonk.syntax.Relation;
import java.util.List;

/// Hints. Those about partitions stand for `repartition` and its kin, and those about joins mark a relation. As in
/// Spark, one with an unknown name is passed over.
final class Hints {
    private Hints() {}

    static Resolved resolve(Relation.Hinted hint, Context context) {
        if (!hint.partitions()) {
            return JoinHints.resolve(hint, context);
        }
        List<Expr> parameters = hint.parameters();
        Integer count = !parameters.isEmpty()
                        && parameters.getFirst() instanceof Expr.Literal(DataType type, Long number)
                        && (type == SimpleType.INT || type == SimpleType.SHORT || type == SimpleType.BYTE)
                ? Integer.valueOf(number.intValue())
                : null;
        List<Expr> keys = parameters.stream()
                .skip(count == null ? 0 : 1)
                .map(key -> column(key, hint))
                .toList();
        if (hint.name().equals("REBALANCE")) {
            return Partitioning.rebalance(context.resolve(hint.input()), count, keys, context);
        }
        return context.resolve(
                switch (hint.name()) {
                    case "COALESCE" -> {
                        if (count == null || !keys.isEmpty()) {
                            throw invalid(hint, "takes a number of partitions alone");
                        }
                        yield new Relation.Coalesce(hint.input(), count);
                    }
                    case "REPARTITION_BY_RANGE" -> {
                        if (keys.isEmpty()) {
                            yield new Relation.Repartition(hint.input(), count, keys);
                        }
                        yield new Relation.Verb(
                                hint.input(),
                                new FrameVerb.RepartitionByRange(
                                        count,
                                        keys.stream()
                                                .map(key -> new Expr.SortKey(key, true, true))
                                                .toList()));
                    }
                    default -> new Relation.Repartition(hint.input(), count, keys);
                });
    }

    private static Expr column(Expr parameter, Relation.Hinted hint) {
        return switch (parameter) {
            case Expr.Name name -> name;
            case Expr.Literal(StringType _, Bytes name) -> new Expr.Name(List.of(name.toString()), null, null);
            default -> throw invalid(hint, "takes a number of partitions, and then columns");
        };
    }

    private static VonkException invalid(Relation.Hinted hint, String rule) {
        return VonkException.analysis("_LEGACY_ERROR_TEMP_1047", "The hint " + hint.name() + " " + rule + ".");
    }
}
