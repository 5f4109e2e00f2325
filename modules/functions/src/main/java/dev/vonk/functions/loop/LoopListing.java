package dev.vonk.functions.loop;

import dev.vonk.functions.kernel.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/// A [LoopShape] as Java for people to read: the twin of [LoopEmitter], which makes bytecode of the same shape.
public final class LoopListing {
    private static final String IS_NULL = "isSet(nulls, i)";

    private final LoopShape shape;
    private final List<String> parameters = new ArrayList<>();

    private LoopListing(LoopShape shape) {
        this.shape = shape;
    }

    /// The loop that `kernel` runs over flat columns, or none if it is written by hand.
    public static Optional<LoopShape> shapeOf(Kernel kernel, boolean selects) {
        return kernel instanceof LoopKernel loop ? Optional.of(loop.expectedShape(selects)) : Optional.empty();
    }

    public static String of(String name, LoopShape shape) {
        return new LoopListing(shape).method(name);
    }

    private String method(String name) {
        List<String> operands = new ArrayList<>();
        shape.operands().forEach(operand -> operands.add(operand(operand, Character.toString('a' + operands.size()))));
        String call = shape.method().getDeclaringClass().getSimpleName() + "."
                + shape.method().getName() + "(" + String.join(", ", operands) + ")";
        List<String> body = new ArrayList<>();
        if (shape.nullRows() != LoopShape.NullRows.IGNORED) {
            parameters.add("long[] nulls");
        }
        if (shape.nullRows() == LoopShape.NullRows.SKIPPED) {
            body.add("if (" + IS_NULL + ") continue;");
        }
        body.addAll(shape.selects() ? select(call) : store(call));
        return (shape.selects() ? "int " : "void ") + name + "(" + String.join(", ", parameters) + ", int count) {\n"
                + (shape.selects() ? "    int selected = 0;\n" : "")
                + "    for (int i = 0; i < count; i++) {\n"
                + String.join("\n", body).indent(8)
                + "    }\n"
                + (shape.selects() ? "    return selected;\n" : "")
                + "}\n";
    }

    private String operand(LoopShape.Operand operand, String name) {
        String array = operand.constant() ? " " : "[] ";
        String index = operand.constant() ? "" : "[i]";
        Class<?> type = operand.type();
        parameters.add(
                switch (operand.carrier()) {
                    case NUMBER -> "long" + array + name;
                    case TEXT -> "Text " + name + ", int" + array + name + "Start, int" + array + name + "Length";
                    case WIDE -> "Int128 " + name + ", long" + array + name + "High, long" + array + name + "Low";
                    case ROW, STATE -> type.getSimpleName() + " " + name;
                    case WRITER -> "TextWriter out";
                });
        return switch (operand.carrier()) {
            case NUMBER ->
                type == double.class || type == float.class
                        ? (type == float.class ? "(float) " : "") + "Double.longBitsToDouble(" + name + index + ")"
                        : type == boolean.class
                                ? name + index + " != 0"
                                : (type == long.class ? "" : "(int) ") + name + index;
            case TEXT -> name + ".moveTo(" + name + "Start" + index + ", " + name + "Length" + index + ")";
            case WIDE -> name + ".set(" + name + "High" + index + ", " + name + "Low" + index + ")";
            case ROW -> name + ".moveTo(i)";
            case STATE -> name;
            case WRITER -> "out";
        };
    }

    private List<String> select(String call) {
        parameters.add("int[] rows, int[] kept");
        String mask = shape.nullRows() == LoopShape.NullRows.MASKED ? " & !" + IS_NULL : "";
        String truth = shape.method().getReturnType() == boolean.class ? call : call + " != 0";
        return List.of("kept[selected] = rows[i];", "selected += " + truth + mask + " ? 1 : 0;");
    }

    private List<String> store(String call) {
        Class<?> type = shape.method().getReturnType();
        return switch (shape.result()) {
            case NUMBER -> {
                parameters.add("long[] results");
                String bits = type == double.class || type == float.class
                        ? "Double.doubleToRawLongBits(" + call + ")"
                        : type == boolean.class ? call + " ? 1 : 0" : call;
                yield List.of("results[i] = " + bits + ";");
            }
            case TEXT -> {
                parameters.add("int[] starts, int[] lengths");
                yield List.of(
                        "Text result = " + call + ";", "starts[i] = result.start();", "lengths[i] = result.length();");
            }
            case WIDE -> {
                parameters.add("long[] high, long[] low");
                yield List.of("Int128 result = " + call + ";", "high[i] = result.high();", "low[i] = result.low();");
            }
            case WRITER, ROW, STATE -> List.of(call + ";", "out.endRow(i);");
        };
    }
}
