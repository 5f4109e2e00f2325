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

/// Gives the classes of a jar the stack maps of Java 8, and changes none of their code. picocli is compiled for
/// Java 5, and the ahead-of-time cache leaves out classes that old, and all that extend them.
public final class ClassUpgrade {
    private static final ClassTransform WRITE_CODE_ANEW =
            ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL);

    private ClassUpgrade() {}

    /// Takes the jar to change. The class path must have another copy of it, for the supertypes of its classes.
    public static void main(String[] arguments) throws IOException {
        ClassFile files = ClassFile.of(ClassFile.StackMapsOption.GENERATE_STACK_MAPS);
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]));
                Stream<Path> entries = Files.walk(jar.getPath("/"))) {
            for (Path entry :
                    entries.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassModel old = files.parse(entry);
                if (old.majorVersion() < ClassFile.JAVA_6_VERSION) {
                    Files.write(
                            entry,
                            files.transformClass(
                                    old,
                                    WRITE_CODE_ANEW.andThen((builder, element) -> builder.with(
                                            element instanceof ClassFileVersion
                                                    ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0)
                                                    : element))));
                }
            }
        }
    }
}
