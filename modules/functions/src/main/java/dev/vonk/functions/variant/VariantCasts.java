package dev.vonk.functions.variant;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.DecimalType;
import dev.vonk.data.type.Field;
import dev.vonk.data.type.Layout;
import dev.vonk.data.type.MapType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.type.StructType;
import dev.vonk.data.vector.BytesVector;
import dev.vonk.data.vector.FlatVector;
import dev.vonk.data.vector.ListVector;
import dev.vonk.data.vector.LongVector;
import dev.vonk.data.vector.StructVector;
import dev.vonk.data.vector.Vector;
import dev.vonk.functions.declare.Binding;
import dev.vonk.functions.declare.Scalar;
import dev.vonk.functions.declare.Scalar.Fails;
import dev.vonk.functions.declare.Scalar.Nulls;
import dev.vonk.functions.document.Sink;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.Texts;
import dev.vonk.functions.kernel.Vectors;
import dev.vonk.functions.row.Int128;
import dev.vonk.functions.type.Types;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import java.util.List;

/// Casts to and from VARIANT.
public final class VariantCasts {
    private VariantCasts() {}

    /// For a cast with VARIANT on one side. Structs and maps take `to_variant_object`, as the cast would lose
    /// their order.
    public static boolean allows(DataType from, DataType to) {
        return from == SimpleType.VARIANT ? holds(to, true) : holds(from, false);
    }

    /// Whether variants have a counterpart of the type.
    static boolean holds(DataType type, boolean withObjects) {
        return switch (type) {
            case ArrayType array -> holds(array.element(), withObjects);
            case MapType map -> withObjects && map.key() instanceof StringType && holds(map.value(), true);
            case StructType struct -> withObjects && struct.types().stream().allMatch(member -> holds(member, true));
            default ->
                type.isNumeric()
                        || Types.isDateTime(type)
                        || type == SimpleType.BOOLEAN
                        || type.layout() == Layout.BYTES;
        };
    }

    @Scalar(
            names = {Call.CAST, "try_cast"},
            types = "variant -> any",
            nulls = Nulls.STRICT_AND_MORE,
            readsMode = true,
            internal = true)
    static Kernel fromVariant(Site site) {
        VariantReader reader = new VariantReader();
        VariantDecoder decoder =
                new VariantDecoder(reader, site.tries(), site.mode().timeZone());
        return (arguments, count, scratch) -> {
            Texts variants = new Texts(arguments.getFirst());
            Sink out = new Sink(site.type(), count, scratch);
            for (int row = 0; row < count; row++) {
                decoder.decode(reader.open(variants.at(row)), out, row);
            }
            return out.build();
        };
    }

    @Scalar(
            names = "to_variant_object",
            types = "any",
            about = "A struct, a map or an array as a variant, with objects for the structs and maps in it.",
            example = "to_variant_object(named_struct('a', array(1))) => {\"a\":[1]}")
    static Expression bindObject(Binding call) {
        if (!Types.isNested(call.type(0)) || !holds(call.type(0), true)) {
            throw call.mismatch(
                    "CAST_WITHOUT_SUGGESTION",
                    "it takes a struct, an array or a map with string keys, of types that variants have");
        }
        return call.declared();
    }

    @Scalar(names = "to_variant_object", types = "any -> variant", fails = Fails.IN_ANY_MODE)
    static Kernel toObject(Site site) {
        return toVariant(site);
    }

    @Scalar(
            names = Call.CAST,
            types = "boolean|numeric|string|binary|date|timestamp|timestamp_ntz|array -> variant",
            internal = true)
    static Kernel toVariant(Site site) {
        VariantBuilder builder = new VariantBuilder();
        return (arguments, count, scratch) -> {
            Sink out = new Sink(SimpleType.VARIANT, count, scratch);
            for (int row = 0; row < count; row++) {
                encode(site.type(0), arguments.getFirst(), row, builder.clear());
                builder.finish(out, row);
            }
            return out.build();
        };
    }

    private static void encode(DataType type, Vector vector, int position, VariantBuilder out) {
        FlatVector values = Vectors.entries(vector);
        int row = Vectors.entryOf(vector, position);
        if (values.isNull(row)) {
            out.primitive(VariantEncoding.NULL, 0);
        } else if (type instanceof DecimalType decimal) {
            out.decimal(new Int128().setEntry(values, row), decimal.scale());
        } else if (values instanceof LongVector longs) {
            out.stored((SimpleType) type, longs.values()[row]);
        } else if (type == SimpleType.VARIANT) {
            VariantReader reader = new VariantReader();
            out.copy(reader, reader.open(new Texts(values).at(row)));
        } else if (values instanceof BytesVector) {
            out.bytes(new Texts(values).at(row), type == SimpleType.BINARY);
        } else {
            int container = out.open();
            encodeMembers(type, values, row, out);
            if (!out.close(container, !(type instanceof ArrayType))) {
                throw new VonkException(
                        VonkException.Kind.RUNTIME,
                        "VARIANT_DUPLICATE_KEY",
                        "An object in a variant cannot have the same key twice.");
            }
        }
    }

    private static void encodeMembers(DataType type, FlatVector values, int row, VariantBuilder out) {
        if (type instanceof StructType(List<Field> fields)) {
            for (int i = 0; i < fields.size(); i++) {
                out.member(fields.get(i).name());
                encode(fields.get(i).type(), ((StructVector) values).fields().get(i), row, out);
            }
            return;
        }
        ListVector lists = (ListVector) values;
        for (int i = lists.starts()[row]; i < lists.starts()[row] + lists.lengths()[row]; i++) {
            if (type instanceof MapType map) {
                List<Vector> halves = ((StructVector) Vectors.entries(lists.elements())).fields();
                int entry = Vectors.entryOf(lists.elements(), i);
                out.member(new Texts(halves.getFirst()).at(entry).toString());
                encode(map.value(), halves.getLast(), entry, out);
            } else {
                out.element();
                encode(((ArrayType) type).element(), lists.elements(), i, out);
            }
        }
    }
}
