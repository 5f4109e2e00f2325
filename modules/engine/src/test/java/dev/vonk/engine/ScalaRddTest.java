package dev.vonk.engine;

import static org.assertj.core.api.Assertions.*;

import dev.vonk.libraries.Library;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Compiles a job with the real Scala compiler.
@Tag("slow")
class ScalaRddTest {
    private static final String JOB = """
            import dev.vonk.rdd._
            import scala.jdk.CollectionConverters._

            case class Word(text: String, length: Int)

            class Counting extends java.util.function.Supplier[String] {
              private val worker = new Thread()
              private val factor = 10
              private def scaled(n: Int) = n * factor

              def get(): String = {
                val sc = new JavaSparkContext("local[2]", "scala")
                try sc.parallelize(List("a bb", "bb c").asJava)
                  .flatMap(line => line.split(" ").iterator.asJava)
                  .filter(_ != "c")
                  .mapToPair(word => new Tuple2(Word(word, word.length), scaled(1)))
                  .reduceByKey(_ + _)
                  .map(pair => s"${pair._1}=${pair._2}")
                  .sortBy(text => text, true, 2)
                  .collect().toString
                finally sc.close()
              }
            }
            """;

    @Test
    void scalaLambdasNeedNoCastsAndAreCleaned(@TempDir Path folder) throws Exception {
        List<Path> entries = new ArrayList<>(
                new Library("Scala", List.of("org.scala-lang:scala-compiler:2.13.18"), List.of(), "none").jars());
        entries.add(folder);
        List<URL> urls = new ArrayList<>();
        StringJoiner classPath = new StringJoiner(File.pathSeparator).add(System.getProperty("java.class.path"));
        for (Path entry : entries) {
            urls.add(entry.toUri().toURL());
            classPath.add(entry.toString());
        }
        Path source = Files.writeString(folder.resolve("Counting.scala"), JOB);
        try (URLClassLoader loader =
                new URLClassLoader(urls.toArray(URL[]::new), getClass().getClassLoader())) {
            Object arguments = new String[] {"-cp", classPath.toString(), "-d", folder.toString(), source.toString()};
            assertThat(loader.loadClass("scala.tools.nsc.Main")
                            .getMethod("process", String[].class)
                            .invoke(null, arguments))
                    .isEqualTo(true);
            Supplier<?> job =
                    (Supplier<?>) loader.loadClass("Counting").getConstructor().newInstance();
            assertThat(job.get()).isEqualTo("[Word(a,1)=10, Word(bb,2)=20]");
        }
    }
}
