package dev.vonk.planner.analyzer;

import dev.vonk.data.Bytes;
import dev.vonk.data.error.VonkException;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.data.vector.Batch;
import dev.vonk.data.vector.VectorBuilder;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.function.BatchCode;
import dev.vonk.syntax.Expr;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// `reflect`, `java_method` and `try_reflect`: a static method of the JDK, with its result as a string.
record ReflectedCall(String name, String owner, String method, List<DataType> types) implements BatchCode.Scalar {
    private static final String TRYING = "try_reflect";
    private static final Set<String> NAMES = Set.of("reflect", "java_method", TRYING);

    static boolean defines(String name) {
        return NAMES.contains(name);
    }

    static Expression resolve(Expr.Call call, ExpressionResolver resolver) {
        FunctionCalls.requireScalarSyntax(call);
        List<Expression> given = FunctionCalls.arguments(call, resolver);
        if (given.size() < 2) {
            throw VonkException.analysis(
                    "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                    "`" + call.name() + "` needs the names of a class and a method.");
        }
        return BatchCalls.scalar(
                new ReflectedCall(call.name(), constant(given.get(0)), constant(given.get(1)), List.of()),
                call.name(),
                given.subList(2, given.size()),
                resolver.context().mode());
    }

    private static String constant(Expression name) {
        if (!(dev.vonk.functions.declare.Constants.tryFold(name) instanceof Expression.Literal(var type, var text))
                || !(type instanceof StringType)) {
            throw VonkException.analysis(
                    "DATATYPE_MISMATCH.NON_FOLDABLE_INPUT",
                    "The names of the class and the method must be constant strings.");
        }
        if (text == null) {
            throw VonkException.analysis(
                    "DATATYPE_MISMATCH.UNEXPECTED_NULL", "The names of the class and the method cannot be null.");
        }
        return text.toString();
    }

    @Override
    public DataType type() {
        return StringType.STRING;
    }

    @Override
    public Bound bind(List<DataType> given) {
        ReflectedCall bound = new ReflectedCall(name, owner, method, given);
        var _ = bound.find();
        return new Bound(bound, given, true, false, false);
    }

    @Override
    public Instance open() {
        Method target = find();
        return (arguments, count, _) -> {
            Batch rows = new Batch(arguments, count);
            VectorBuilder results = VectorBuilder.of(type(), count);
            for (int row = 0; row < count; row++) {
                results.appendValue(invoke(target, rows.row(types, row)));
            }
            return results.build();
        };
    }

    private @Nullable Bytes invoke(Method target, List<@Nullable Object> values) {
        @Nullable Object[] arguments = new Object[values.size()];
        for (int i = 0; i < arguments.length; i++) {
            DataType type = types.get(i);
            arguments[i] = switch (values.get(i)) {
                case null -> null;
                case Bytes text -> text.toString();
                case Long whole when type == SimpleType.BYTE -> (Object) whole.byteValue();
                case Long whole when type == SimpleType.SHORT -> (Object) whole.shortValue();
                case Long whole when type == SimpleType.INT -> (Object) whole.intValue();
                case Double real when type == SimpleType.FLOAT -> (Object) real.floatValue();
                case Object same -> same;
            };
        }
        try {
            return Bytes.of(String.valueOf(target.invoke(null, arguments)));
        } catch (ReflectiveOperationException | IllegalArgumentException e) {
            if (name.equals(TRYING)) {
                return null;
            }
            Throwable thrown = e instanceof InvocationTargetException wrapper ? wrapper.getTargetException() : e;
            throw VonkException.execution("FAILED_EXECUTE_UDF", owner + "." + method + " failed: " + thrown, thrown);
        }
    }

    private Method find() {
        Class<?> type;
        try {
            type = Class.forName(owner, false, ClassLoader.getPlatformClassLoader());
        } catch (ClassNotFoundException _) {
            throw VonkException.analysis(
                    "DATATYPE_MISMATCH.UNEXPECTED_CLASS_TYPE",
                    "`" + name + "` takes a class of the JDK, which has no " + owner + ".");
        }
        MethodType wanted = MethodType.methodType(
                Object.class, types.stream().<Class<?>>map(this::classOf).toList());
        return Stream.of(type.getMethods())
                .filter(each -> each.getName().equals(method)
                        && Modifier.isStatic(each.getModifiers())
                        && MethodType.methodType(Object.class, each.getParameterTypes())
                                .wrap()
                                .equals(wanted))
                .findFirst()
                .orElseThrow(() -> VonkException.analysis(
                        "DATATYPE_MISMATCH.UNEXPECTED_STATIC_METHOD",
                        owner + " has no static method " + method + " for "
                                + types.stream().map(DataType::sql).toList() + "."));
    }

    private Class<?> classOf(DataType type) {
        return switch (type) {
            case SimpleType.BOOLEAN -> Boolean.class;
            case SimpleType.BYTE -> Byte.class;
            case SimpleType.SHORT -> Short.class;
            case SimpleType.INT -> Integer.class;
            case SimpleType.LONG -> Long.class;
            case SimpleType.FLOAT -> Float.class;
            case SimpleType.DOUBLE -> Double.class;
            case StringType _ -> String.class;
            default ->
                throw VonkException.analysis(
                        "DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE",
                        "`" + name + "` cannot pass on a " + type.sql() + ".");
        };
    }
}
