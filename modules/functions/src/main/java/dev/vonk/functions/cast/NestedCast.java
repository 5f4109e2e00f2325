package dev.vonk.functions.cast;

import dev.vonk.data.Values;
import dev.vonk.data.memory.Scratch;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import java.util.ArrayList;
import java.util.List;

/// Casts arrays, maps and structs member by member. The members' casts never see what lies under a null, or in no row.
final class NestedCast implements Kernel {
    private final Evaluator.Projection members;

    /// @param members in terms of a struct's fields, or of a list's elements
    NestedCast(List<Expression> members, Site site) {
        this.members = Evaluator.ofAll(members, site.partition());
    }

    private static List<Expression> casts(Site site) {
        List<Expression> casts = new ArrayList<>();
        if (site.type() instanceof StructType target) {
            for (Field field : Types.members(site.type(0))) {
                casts.add(member(
                        site,
                        casts.size(),
                        field.type(),
                        target.fields().get(casts.size()).type()));
            }
        } else {
            casts.add(member(site, 0, Values.elementType(site.type(0)), Values.elementType(site.type())));
        }
        return casts;
    }

    private static Expression member(Site site, int position, DataType from, DataType to) {
        return CastRules.bind(new Input(position, from, true), to, site.mode(), site.tries());
    }

    @Scalar(
            names = {Call.CAST, CastRules.TRY_CAST},
            types = "array|map|struct -> array|map|struct",
            readsMode = true,
            internal = true)
    static Kernel cast(Site site) {
        return Types.haveSameShape(site.type(0), site.type()) ? Kernel.IDENTITY : new NestedCast(casts(site), site);
    }

    @Override
    public Vector apply(List<Vector> arguments, int count, Scratch scratch) {
        FlatVector values = arguments.getFirst().flatten(scratch);
        if (values instanceof StructVector structs) {
            return new StructVector(
                    members.evaluate(new Batch(structs.fields(), count), scratch)
                            .columns(),
                    null,
                    count);
        }
        ListVector lists = ((ListVector) values).pack(scratch);
        Batch elements = members.evaluate(
                new Batch(List.of(lists.elements()), lists.elements().size()), scratch);
        return new ListVector(elements.column(0), lists.starts(), lists.lengths(), null, count);
    }
}
