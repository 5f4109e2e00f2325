/// The lineage of RDDs, whatever language their functions are in. [dev.vonk.rdd] is its face in Java.
package dev.vonk.engine.rdd;
