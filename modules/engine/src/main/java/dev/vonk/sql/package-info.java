/// Vonk as a library: the engine runs in the caller's process, and needs no JVM flag. The names follow Spark's Java
/// API.
///
/// ```java
/// try (SparkSession spark = SparkSession.builder().getOrCreate()) {
///     for (Row row : spark.sql("SELECT id, id * id AS square FROM range(3)")) {
///         System.out.println(row.getLong(1));
///     }
/// }
/// ```
///
/// A query or a command that fails throws a [dev.vonk.data.error.VonkException].
package dev.vonk.sql;
