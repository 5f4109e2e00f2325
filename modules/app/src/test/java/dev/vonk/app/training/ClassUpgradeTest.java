package dev.vonk.app.training;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ClassUpgradeTest {
    /// What switches and records give, over values at their edges.
    public static final class Sample implements Supplier<List<Object>> {
        record Empty() {}

        record Wide(boolean on, byte small, char letter, int count, long big, float low, double high, Object other) {}

        interface Kinds {
            static int of(Object value) {
                return switch (value) {
                    case null -> 0;
                    case DayOfWeek.MONDAY -> 1;
                    case String text when text.isEmpty() -> 2;
                    case Wide(var _, var _, var _, var _, var _, var _, var _, String _) -> 3;
                    case int[] _ -> 4;
                    case CharSequence _ -> 5;
                    case DayOfWeek day when day != DayOfWeek.SUNDAY -> 6;
                    default -> 7;
                };
            }
        }

        @Override
        public List<Object> get() {
            List<Object> records = new ArrayList<>(List.of(new Empty(), new Empty()));
            for (double number : new double[] {0.0, -0.0, Double.NaN, Double.NaN, 1e18}) {
                for (Object other : Arrays.asList(null, "a", new Empty())) {
                    records.add(new Wide(true, (byte) -1, 'x', 7, (long) number, 1, 2, other));
                    records.add(new Wide(false, (byte) 1, 'y', 7, 1, (float) number, 2, other));
                    records.add(new Wide(false, (byte) 1, 'y', (int) number, 1, 1, number, other));
                }
            }
            List<Object> values = new ArrayList<>(records);
            values.addAll(Arrays.asList(null, "", "a", new int[0], 1));
            values.addAll(List.of(DayOfWeek.values()));
            List<Object> results = new ArrayList<>();
            values.forEach(value -> results.add(Kinds.of(value)));
            for (Object record : records) {
                results.add(record.hashCode());
                values.forEach(value -> results.add(record.equals(value)));
            }
            return results;
        }
    }

    private static byte[] upgraded(String name) {
        try (InputStream in = ClassUpgradeTest.class.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
            return ClassUpgrade.upgrade(in.readAllBytes());
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void upgradedClassesGiveTheSameResults() throws ReflectiveOperationException {
        ClassLoader loader = new ClassLoader(ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) {
                byte[] bytes = upgraded(name);
                return defineClass(name, bytes, 0, bytes.length);
            }
        };
        Supplier<?> sample = (Supplier<?>)
                loader.loadClass(Sample.class.getName()).getConstructor().newInstance();
        assertThat(sample.get()).isEqualTo(new Sample().get());
    }

    @Test
    void onlyToStringIsStillLinkedAtRunTime() {
        assertThat(List.of(Sample.Kinds.class, Sample.Wide.class).stream()
                        .flatMap(type -> ClassFile.of().parse(upgraded(type.getName())).methods().stream())
                        .flatMap(method -> method.code().orElseThrow().elementStream())
                        .filter(InvokeDynamicInstruction.class::isInstance)
                        .map(call -> ((InvokeDynamicInstruction) call).name().stringValue()))
                .containsExactly("toString");
    }
}
