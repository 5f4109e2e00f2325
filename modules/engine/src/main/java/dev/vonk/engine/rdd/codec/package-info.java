/// The records of RDDs as pages of bytes, which the collector need not trace and which go to disk as they are.
package dev.vonk.engine.rdd.codec;
