package dev.vonk.app.training;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/// Rewrites the classes of jars so that the ahead-of-time cache can keep all that they need. What they do stays the
/// same.
public final class ClassUpgrade {
    private static final ClassFile FILES = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);

    /// picocli is compiled for Java 5. The cache leaves out classes with no stack maps, and all that extend them.
    private static final ClassTransform AS_JAVA_8 = ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL)
            .andThen((builder, element) -> builder.with(
                    element instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0) : element));

    private ClassUpgrade() {}

    /// Takes the jars to change. The class path must have other copies of them, for the supertypes of their
    /// classes.
    public static void main(String[] arguments) throws IOException {
        for (String name : arguments) {
            try (FileSystem jar = FileSystems.newFileSystem(Path.of(name));
                    Stream<Path> entries = Files.walk(jar.getPath("/"))) {
                for (Path entry : entries.filter(path -> path.toString().endsWith(".class"))
                        .toList()) {
                    byte[] old = Files.readAllBytes(entry);
                    byte[] upgraded = upgrade(old);
                    if (upgraded != old) {
                        Files.write(entry, upgraded);
                    }
                }
            }
        }
    }

    /// Returns its argument if there is nothing to change.
    static byte[] upgrade(byte[] bytes) {
        ClassModel old = FILES.parse(bytes);
        if (old.majorVersion() < ClassFile.JAVA_6_VERSION) {
            return FILES.transformClass(old, AS_JAVA_8);
        }
        try {
            return old.methods().stream().anyMatch(PlainMethods::appliesTo)
                    ? FILES.transformClass(old, new PlainMethods(old))
                    : bytes;
        } catch (IllegalArgumentException e) {
            // Its stack maps need a library that is loaded on use, so it is no part of the start either.
            System.err.println(old.thisClass().asInternalName() + " stays as it is: " + e.getMessage());
            return bytes;
        }
    }
}
