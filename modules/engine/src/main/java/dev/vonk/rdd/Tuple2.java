package dev.vonk.rdd;

import java.io.Serializable;
import java.util.Objects;

/// A pair, with the fields and methods by which Java code knows Scala's.
@SuppressWarnings("serial") // As serialisable as its members.
public final class Tuple2<A, B> implements Serializable {
    private static final long serialVersionUID = 1;

    public final A _1;
    public final B _2;

    public Tuple2(A first, B second) {
        _1 = first;
        _2 = second;
    }

    public A _1() {
        return _1;
    }

    public B _2() {
        return _2;
    }

    public Tuple2<B, A> swap() {
        return new Tuple2<>(_2, _1);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Tuple2<?, ?> that && Objects.equals(_1, that._1) && Objects.equals(_2, that._2);
    }

    /// Mixed well, as pairs of small numbers are common keys.
    @Override
    public int hashCode() {
        int hash = (HashPartitioner.hash(_1) * 0x85EBCA6B + HashPartitioner.hash(_2)) * 0x9E3779B9;
        return hash ^ hash >>> 16;
    }

    @Override
    public String toString() {
        return "(" + _1 + "," + _2 + ")";
    }
}
