/// The shapes of the lambdas that the API takes, under Spark's names. Several threads call a Dataset's lambda at
/// once, while each task of an RDD has its own copy.
package dev.vonk.sql.function;
