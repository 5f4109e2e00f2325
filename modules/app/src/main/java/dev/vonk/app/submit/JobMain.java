package dev.vonk.app.submit;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/// Calls a job's `main`, and explains what it asked of Spark that is not there. The job's own JVM gets this one class
/// file and nothing else of Vonk's, so it must use only the JDK and have no nested class.
public final class JobMain {
    private JobMain() {}

    /// The job's class, and then its arguments.
    public static void main(String[] arguments) {
        if (!run(arguments[0], Arrays.copyOfRange(arguments, 1, arguments.length))) {
            System.exit(1);
        }
    }

    /// Returns whether the job succeeded. If not, it has said why.
    static boolean run(String name, String[] arguments) {
        try {
            Method main = Class.forName(name, true, Thread.currentThread().getContextClassLoader())
                    .getMethod("main", String[].class);
            if (!Modifier.isStatic(main.getModifiers())) {
                throw new NoSuchMethodException();
            }
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
            return true;
        } catch (NoSuchMethodException _) {
            System.err.println("[CANNOT_SUBMIT_JAR] " + name + " has no public static main(String[]).");
        } catch (InvocationTargetException e) {
            report(e.getTargetException());
        } catch (ReflectiveOperationException | LinkageError e) {
            report(e);
        }
        return false;
    }

    private static void report(Throwable failure) {
        System.err.print("Exception in thread \"main\" ");
        failure.printStackTrace(System.err);
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            String remedy = remedy(cause);
            if (!remedy.isEmpty()) {
                System.err.println("[UNSUPPORTED_FEATURE] " + remedy);
                return;
            }
        }
    }

    private static String remedy(Throwable failure) {
        String message = String.valueOf(failure.getMessage()).replace('/', '.');
        boolean missing = failure instanceof LinkageError;
        if (missing && message.matches("(?s).*org[.]apache[.]spark[.](ml|streaming|graphx).*")) {
            return "Vonk does not support MLlib, GraphX or Spark Streaming, and the job uses " + message + ".";
        } else if ((missing && message.contains("org.apache.spark."))
                || message.contains("UNSUPPORTED_CONNECT_FEATURE")) {
            return "The job needs classic Spark's SparkContext, SparkConf, RDDs or internals, which a jar built against Spark"
                    + " does not get. Keep to SparkSession and Dataset, with settings in builder().config(key, value), or"
                    + " build the job against dev.vonk:vonk-engine, whose dev.vonk.rdd has JavaSparkContext and RDDs.";
        } else if (missing && message.contains("scala.")) {
            return "A job built against Spark must be for Scala 2.13. Any other job needs Scala's library in --jars.";
        }
        return "";
    }
}
