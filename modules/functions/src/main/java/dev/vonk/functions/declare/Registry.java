package dev.vonk.functions.declare;

import dev.vonk.data.error.VonkException;
import dev.vonk.data.vector.ConstantVector;
import dev.vonk.functions.kernel.Kernel;
import dev.vonk.functions.kernel.Site;
import dev.vonk.functions.kernel.UserKernel;
import dev.vonk.plan.expression.Call;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.function.BatchCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;

/// Finds declared functions in the index that [IndexWriter] wrote. A name is read from it when it is first used.
public final class Registry {
    static final String INDEX = "dev/vonk/functions/declare/functions.index";

    private static final String LINES = readIndex();
    private static final Map<String, List<Overload>> OVERLOADS = new ConcurrentHashMap<>();

    /// The analyzer asks about each call several times, and a search reads much of the index.
    private static final Map<String, Boolean> SEARCHED = new ConcurrentHashMap<>();

    private static final int MOST_REMEMBERED = 4096;

    private Registry() {}

    /// The names that users may call.
    public static Set<String> names() {
        Set<String> names = new TreeSet<>();
        LINES.lines().skip(1).forEach(line -> names.add(line.substring(0, line.indexOf('\t'))));
        names.removeIf(name -> !exists(name));
        return names;
    }

    public static boolean exists(String name) {
        Boolean known = SEARCHED.get(name);
        if (known != null) {
            return known;
        }
        boolean found =
                name.indexOf('\t') < 0 && LINES.contains("\n".concat(name).concat("\tfalse\t"));
        if (found || SEARCHED.size() < MOST_REMEMBERED) {
            SEARCHED.put(name, found);
        }
        return found;
    }

    /// Whether `name` is declared with the result `rows`.
    public static boolean isGenerator(String name) {
        if (exists(name)) {
            for (Overload overload : overloads(name)) {
                if (overload.signature().result().families().contains(TypeFamily.ROWS)) {
                    return true;
                }
            }
        }
        return false;
    }

    /// The declarations of a name, for the reference and for the tests of its examples.
    public static List<Scalar> declarations(String name) {
        return overloads(name).stream()
                .filter(overload -> !overload.isInternal())
                .map(Overload::declaration)
                .toList();
    }

    /// The code of a bound call.
    public static Kernel kernel(Site site) {
        Call call = site.call();
        if (call.code() instanceof BatchCode.Scalar scalar) {
            return scalar.open()::apply;
        }
        if (call.code() != null) {
            return new UserKernel(
                    call.function(),
                    call.code(),
                    call.arguments().stream().map(Expression::type).toList());
        }
        for (Expression argument : call.arguments()) {
            if (call.traits().strict() && argument instanceof Literal literal && literal.value() == null) {
                return (_, count, _) -> ConstantVector.of(call.type(), null, count);
            }
        }
        for (Overload overload : overloads(call.function())) {
            if (!overload.isBinder() && overload.signature().describes(call)) {
                return overload.kernel(site);
            }
        }
        throw new IllegalStateException("No overload runs " + call);
    }

    static List<Overload> overloads(String name) {
        List<Overload> overloads = OVERLOADS.get(name);
        if (overloads == null) {
            overloads = new ArrayList<>();
            String key = "\n".concat(name).concat("\t");
            for (int at = LINES.indexOf(key); at >= 0; at = LINES.indexOf(key, at + 1)) {
                overloads.add(new Overload(LINES.substring(at + 1, LINES.indexOf('\n', at + 1))));
            }
            if (overloads.isEmpty()) {
                throw VonkException.analysis("UNRESOLVED_ROUTINE", "There is no function named `" + name + "`.");
            }
            OVERLOADS.put(name, overloads);
        }
        return overloads;
    }

    private static String readIndex() {
        try (InputStream in = Objects.requireNonNull(Registry.class.getResourceAsStream("/" + INDEX), INDEX)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
