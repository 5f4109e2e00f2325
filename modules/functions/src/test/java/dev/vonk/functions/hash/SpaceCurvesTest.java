package dev.vonk.functions.hash;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.type.ArrayType;
import dev.vonk.data.type.SimpleType;
import dev.vonk.functions.Functions;
import dev.vonk.functions.eval.Evaluator;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Mode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SpaceCurvesTest {
    /// That is what sets Hilbert's curve apart from the Z-order.
    @Test
    void eachStepOfTheHilbertCurveLeadsToANeighbour() {
        List<Long> axis = LongStream.range(0, 8).boxed().toList();
        Map<Long, List<Long>> points = new TreeMap<>();
        for (long i = 0; i < 512; i++) {
            List<Long> point = List.of(i % 8, i / 8 % 8, i / 64);
            List<Expression> arguments = new ArrayList<>(List.of(Expression.Literal.TRUE));
            for (long value : point) {
                arguments.add(new Expression.Literal(new ArrayType(SimpleType.LONG, true), axis));
                arguments.add(new Expression.Literal(SimpleType.LONG, value));
            }
            points.put((Long) Evaluator.constant(Functions.bind("curve_position", arguments, Mode.NEUTRAL)), point);
        }
        List<List<Long>> path = List.copyOf(points.values());
        assertThat(path).hasSize(512);
        for (int step = 1; step < path.size(); step++) {
            long distance = 0;
            for (int i = 0; i < 3; i++) {
                distance += Math.abs(path.get(step).get(i) - path.get(step - 1).get(i));
            }
            assertThat(distance).isEqualTo(1);
        }
    }
}
