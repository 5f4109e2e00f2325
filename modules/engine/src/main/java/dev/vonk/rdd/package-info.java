/// RDDs under the names of Spark's Java API. [dev.vonk.rdd.JavaSparkContext] makes the first ones.
package dev.vonk.rdd;
