package dev.vonk.libraries.bridge;

import java.util.function.Predicate;

/// Says which classes a bridge can see.
public final class Probe implements Predicate<String> {
    @Override
    public boolean test(String name) {
        try {
            return Class.forName(name).getName().equals(name);
        } catch (ClassNotFoundException _) {
            return false;
        }
    }
}
