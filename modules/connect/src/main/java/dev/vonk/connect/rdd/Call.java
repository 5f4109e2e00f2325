package dev.vonk.connect.rdd;

import dev.vonk.connect.translate.Refusals;
import dev.vonk.engine.rdd.Rdd;
import dev.vonk.syntax.Relation;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.connect.proto.Expression;

/// A name and arguments, which are read in order. It travels as a function call on literals, so that the extension
/// needs no messages of its own.
public final class Call {
    private final String name;
    private final Iterator<Expression> arguments;
    private final ClientRdds rdds;
    private final Function<byte[], Relation> translator;

    /// @param translator reads a `Plan`
    public Call(Expression.UnresolvedFunction call, ClientRdds rdds, Function<byte[], Relation> translator) {
        name = call.getFunctionName();
        arguments = call.getArgumentsList().iterator();
        this.rdds = rdds;
        this.translator = translator;
    }

    String name() {
        return name;
    }

    long id() {
        return next().getLong();
    }

    int number() {
        return Math.clamp(id(), Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    boolean flag() {
        return next().getBoolean();
    }

    String text() {
        return next().getString();
    }

    /// Bytes that are too many for one request have come before, under a number.
    byte[] bytes() {
        Expression.Literal value = next();
        return (value.hasLong() ? rdds.takePieces(value.getLong()) : value.getBinary()).toByteArray();
    }

    Rdd<byte[]> rdd() {
        return rdds.find(id());
    }

    Relation query() {
        return translator.apply(bytes());
    }

    <T> List<T> rest(Supplier<T> reader) {
        List<T> values = new ArrayList<>();
        while (arguments.hasNext()) {
            values.add(reader.get());
        }
        return values;
    }

    private Expression.Literal next() {
        if (!arguments.hasNext()) {
            throw Refusals.invalid("the RDD call " + name + " lacks an argument");
        }
        return arguments.next().getLiteral();
    }
}
