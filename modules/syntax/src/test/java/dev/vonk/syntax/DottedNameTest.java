package dev.vonk.syntax;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DottedNameTest {
    @Test
    void dotsSplitUnlessQuoted() {
        assertThat(DottedName.split("t.sum(a + 1)")).containsExactly("t", "sum(a + 1)");
        assertThat(DottedName.split("`a.b`.`c``d`.e")).containsExactly("a.b", "c`d", "e");
        assertThat(DottedName.split("")).containsExactly("");
    }

    @ParameterizedTest
    @ValueSource(strings = {".a", "a.", "a..b", "`a", "a`b", "`a`b", "`a``"})
    void strayDotsAndBackticksAreRefused(String name) {
        assertThatThrownBy(() -> DottedName.split(name)).hasMessageContaining("INVALID_ATTRIBUTE_NAME_SYNTAX");
    }
}
