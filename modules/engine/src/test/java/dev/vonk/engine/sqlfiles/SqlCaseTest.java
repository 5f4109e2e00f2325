package dev.vonk.engine.sqlfiles;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

/// The comparison must be able to fail, or the SQL files prove nothing.
class SqlCaseTest {
    private static SqlCase expecting(String outcome) {
        return SqlCase.parse(("-- note\nSELECT\n  n;\n" + outcome).lines().toList())
                .getFirst();
    }

    @Test
    void unorderedRowsMayComeInAnyOrderButNotInAnyNumber() {
        SqlCase test = expecting("= n: int\n| 1\n| 2");
        assertThat(test.sql()).isEqualTo("SELECT\n  n");
        assertThat(test.accepts(List.of("= n: int", "> 2", "> 1"))).isTrue();
        assertThat(test.accepts(List.of("= n: int", "> 2", "> 1", "> 1"))).isFalse();
        assertThat(test.accepts(List.of("= n: bigint", "> 1", "> 2"))).isFalse();
    }

    @Test
    void orderedRowsMustComeInOrder() {
        SqlCase test = expecting("= n: int\n> 1\n> 2");
        assertThat(test.accepts(List.of("= n: int", "> 1", "> 2"))).isTrue();
        assertThat(test.accepts(List.of("= n: int", "> 2", "> 1"))).isFalse();
    }

    @Test
    void aQueryWithNoRecordedOutcomeFails() {
        assertThat(expecting("").accepts(List.of("= n: int"))).isFalse();
    }
}
