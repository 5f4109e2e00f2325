/// The shapes of the lambdas that the API takes, under Spark's names. Several threads call a lambda at once.
package dev.vonk.sql.function;
