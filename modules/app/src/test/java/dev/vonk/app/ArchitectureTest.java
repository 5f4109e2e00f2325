package dev.vonk.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

/// Holds the code to the table of modules in `docs/architecture.md`, which it reads. A module may also use
/// whatever the modules in its row may use.
class ArchitectureTest {
    private static final Path MODULES = Path.of("..");
    private static final Map<String, List<String>> MAY_USE = readTable();
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.vonk");

    @Test
    void theTableListsEveryModule() throws IOException {
        try (Stream<Path> folders = Files.list(MODULES)) {
            assertThat(folders.filter(folder -> Files.exists(folder.resolve("pom.xml")))
                            .map(folder -> folder.getFileName().toString()))
                    .containsExactlyInAnyOrderElementsOf(MAY_USE.keySet());
        }
    }

    @Test
    void everyClassLiesInAPackageOfItsModule() {
        assertThat(CLASSES).isNotEmpty().allSatisfy(type -> {
            String source = type.getSource().orElseThrow().getUri().toString();
            String module = source.replaceFirst(".*/modules/(\\w+)/target/.*", "$1");
            assertThat(JavaClass.Predicates.resideInAnyPackage(packages(Stream.of(module)))
                            .test(type))
                    .as("%s is in a package of %s", type.getName(), module)
                    .isTrue();
        });
    }

    @Test
    void modulesUseOnlyWhatTheTableAllows() {
        for (String module : MAY_USE.keySet()) {
            Set<String> allowed = reachableFrom(module);
            String[] forbidden = packages(MAY_USE.keySet().stream().filter(other -> !allowed.contains(other)));
            noClasses()
                    .that()
                    .resideInAnyPackage(packages(Stream.of(module)))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(forbidden)
                    .allowEmptyShould(module.equals("protocol"))
                    .check(CLASSES);
        }
    }

    @Test
    void dataUsesOnlyTheJdk() {
        classes()
                .that()
                .resideInAPackage("dev.vonk.data..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage("dev.vonk.data..", "java..", "org.jspecify..")
                .check(CLASSES);
    }

    /// This module's class path holds that of every other one.
    @Test
    void nothingOnTheClassPathIsSparkScalaOrHadoop() throws IOException {
        List<String> entries = new ArrayList<>();
        for (String jar : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            if (jar.endsWith(".jar")) {
                try (ZipFile zip = new ZipFile(jar)) {
                    zip.stream().map(ZipEntry::getName).forEach(entries::add);
                }
            }
        }
        Pattern foreign = Pattern.compile("(scala|org/apache/hadoop|org/apache/spark(?!/connect/proto/))/.*\\.class");
        assertThat(entries).contains("picocli/CommandLine.class");
        assertThat(entries.stream().filter(foreign.asMatchPredicate())).isEmpty();
    }

    private static String[] packages(Stream<String> modules) {
        return modules.flatMap(module -> switch (module) {
                    case "engine" -> Stream.of("dev.vonk.engine..", "dev.vonk.sql..", "dev.vonk.rdd..");
                    case "protocol" -> Stream.of("org.apache.spark.connect.proto..");
                    default -> Stream.of("dev.vonk." + module + "..");
                })
                .toArray(String[]::new);
    }

    private static Set<String> reachableFrom(String module) {
        Set<String> reached = new HashSet<>(Set.of(module));
        for (String used : MAY_USE.get(module)) {
            switch (used) {
                case "", "the JDK" -> {}
                case "all" -> reached.addAll(MAY_USE.keySet());
                default -> reached.addAll(reachableFrom(used));
            }
        }
        return reached;
    }

    private static Map<String, List<String>> readTable() {
        Map<String, List<String>> table = new LinkedHashMap<>();
        try {
            Pattern.compile("(?m)^\\| `(\\w+)` \\|[^|\n]*\\|([^|\n]*)\\|$")
                    .matcher(Files.readString(MODULES.resolve("../docs/architecture.md")))
                    .results()
                    .forEach(row ->
                            table.put(row.group(1), List.of(row.group(2).strip().split(", ", -1))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return table;
    }
}
