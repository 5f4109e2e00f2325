package dev.vonk.rdd;

import java.io.Serializable;

public record Tuple3<A, B, C>(A _1, B _2, C _3) implements Serializable {
    @Override
    public String toString() {
        return "(" + _1 + "," + _2 + "," + _3 + ")";
    }
}
