package dev.vonk.exec.key;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TagTableTest {
    @Test
    void keysWithOneTagStayApartAsTheTableGrows() {
        TagTable table = new TagTable(0);
        for (int key = 0; key < 100; key++) {
            table.makeRoomFor(key + 1);
            assertThat(table.findOrAdd(key % 2, _ -> false, key)).isEqualTo(key);
        }
        for (int key = 0; key < 100; key++) {
            int wanted = key;
            assertThat(table.findOrAdd(key % 2, number -> number == wanted, TagTable.ABSENT))
                    .isEqualTo(key);
        }
        assertThat(table.findOrAdd(2, _ -> true, TagTable.ABSENT)).isEqualTo(TagTable.ABSENT);
    }
}
