/// The RDDs of a PySpark client, whose records are pickles that only its workers can read.
package dev.vonk.connect.rdd;
