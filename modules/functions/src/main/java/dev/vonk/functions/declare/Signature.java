package dev.vonk.functions.declare;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.DataType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The SQL types of an overload, read from text such as `string|binary, const int = 1, any... -> $1`.
///
/// A parameter is one or more [TypeFamily] words; an argument of another type is cast to the first that can take it.
/// `const` asks for a constant, `= value` gives a default, and `...` takes any number of arguments. The result is a
/// word, or `$n` for the type of the n-th argument. A binder needs none.
///
/// @param resultArgument the position of the argument whose type the result has, or -1
record Signature(List<Parameter> parameters, boolean variadic, Parameter result, int resultArgument) {
    record Parameter(
            List<TypeFamily> families,
            boolean constant,
            @Nullable Literal fallback) {
        boolean accepts(DataType type) {
            for (TypeFamily family : families) {
                if (family.contains(type)) {
                    return true;
                }
            }
            return false;
        }

        /// The type that an argument is passed as, or null if it cannot be passed.
        @Nullable
        DataType target(DataType type, Mode mode) {
            DataType target = accepts(type) ? type : null;
            for (int i = 0; target == null && i < families.size(); i++) {
                target = families.get(i).implicitTarget(type, mode);
            }
            return target;
        }

        String describe() {
            return families.stream().map(TypeFamily::name).collect(Collectors.joining(" or "));
        }
    }

    static Signature parse(String text) {
        int arrow = text.indexOf("->");
        String inputs = (arrow < 0 ? text : text.substring(0, arrow)).strip();
        String output = arrow < 0 ? "any" : text.substring(arrow + 2).strip();
        List<Parameter> parameters = new ArrayList<>();
        if (!inputs.isEmpty()) {
            for (String parameter : inputs.replace("...", "").split(",", -1)) {
                parameters.add(parameter(parameter.strip()));
            }
        }
        int argument = output.startsWith("$") ? Integer.parseInt(output.substring(1)) - 1 : -1;
        return new Signature(parameters, inputs.endsWith("..."), parameter(argument < 0 ? output : "any"), argument);
    }

    private static Parameter parameter(String text) {
        boolean constant = text.startsWith("const ");
        int equals = text.indexOf('=');
        String words = text.substring(constant ? "const ".length() : 0, equals < 0 ? text.length() : equals);
        List<TypeFamily> families = new ArrayList<>();
        for (String word : words.strip().split("\\|", -1)) {
            families.add(TypeFamily.valueOf(word.toUpperCase(Locale.ROOT)));
        }
        DataType type = families.getFirst().usual();
        return new Parameter(
                families,
                constant,
                equals < 0 ? null : literal(type, text.substring(equals + 1).strip()));
    }

    private static Literal literal(DataType type, String text) {
        if (text.equals("null")) {
            return new Literal(type, null);
        } else if (text.startsWith("'")) {
            return new Literal(type, Bytes.of(text.substring(1, text.length() - 1)));
        } else if (type == SimpleType.BOOLEAN) {
            return new Literal(type, Boolean.valueOf(text));
        }
        return type.isFloating() ? new Literal(type, Double.valueOf(text)) : new Literal(type, Long.valueOf(text));
    }

    Parameter parameter(int position) {
        return parameters.get(Math.min(position, parameters.size() - 1));
    }

    /// The number of parameters before any `...`.
    int fixed() {
        return parameters.size() - (variadic ? 1 : 0);
    }

    int fewest() {
        int count = fixed();
        while (count > 0 && parameters.get(count - 1).fallback() != null) {
            count--;
        }
        return count;
    }

    boolean takes(int count) {
        return count >= fewest() && (variadic || count <= parameters.size());
    }

    DataType resultType(List<Expression> arguments) {
        return resultArgument < 0
                ? result.families().getFirst().usual()
                : arguments.get(resultArgument).type();
    }

    /// Whether a bound call has just these types.
    boolean describes(Call call) {
        int count = call.arguments().size();
        boolean matches = count >= fixed() && takes(count) && result.accepts(call.type());
        for (int i = 0; matches && i < count; i++) {
            Expression argument = call.argument(i);
            matches =
                    parameter(i).accepts(argument.type()) && (!parameter(i).constant() || argument instanceof Literal);
        }
        return matches;
    }
}
