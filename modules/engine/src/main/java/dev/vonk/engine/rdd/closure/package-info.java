/// Turns the user's functions into bytes, without the parts of their enclosing objects that they cannot reach.
package dev.vonk.engine.rdd.closure;
