package dev.vonk.functions.declare;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.MethodModel;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
/// Run by the build: lists every [Scalar] in one resource, so that finding a function reads no annotation and loads no
/// class but its own.

public final class IndexWriter {
    private IndexWriter() {}

    /// Takes the folder of compiled classes.
    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        Path classes = Path.of(arguments[0]);
        StringBuilder index = new StringBuilder("\n");
        try (Stream<Path> files = Files.walk(classes)) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class"))
                    .sorted()
                    .toList()) {
                list(Files.readAllBytes(file), index);
            }
        }
        Files.writeString(classes.resolve(Registry.INDEX), index);
    }

    /// Overloads are tried in the order of the source, which a class file keeps and reflection does not.
    private static void list(byte[] classFile, StringBuilder index) throws ClassNotFoundException {
        var model = ClassFile.of().parse(classFile);
        for (MethodModel declared : model.methods()) {
            if (isScalar(declared)) {
                Class<?> owner =
                        Class.forName(model.thisClass().asInternalName().replace('/', '.'));
                Method method =
                        Overload.methodNamed(owner, declared.methodName().stringValue());
                Scalar scalar = Objects.requireNonNull(method.getAnnotation(Scalar.class));
                for (String types : scalar.types()) {
                    var _ = Signature.parse(types);
                    for (String name : scalar.names()) {
                        index.append(Overload.line(name, types, method, scalar)).append('\n');
                    }
                }
            }
        }
    }

    private static boolean isScalar(MethodModel method) {
        return method.findAttribute(java.lang.classfile.Attributes.runtimeVisibleAnnotations()).stream()
                .flatMap(attribute -> attribute.annotations().stream())
                .anyMatch(annotation -> annotation.className().equalsString(Scalar.class.descriptorString()));
    }
}
