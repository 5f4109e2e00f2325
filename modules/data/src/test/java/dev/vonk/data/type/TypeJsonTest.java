package dev.vonk.data.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypeJsonTest {
    @Property(seed = "1", tries = 200)
    void readsWhatItPrints(@ForAll String name, @ForAll SimpleType simple, @ForAll boolean nullable) {
        DataType type = new StructType(List.of(
                new Field(name, new ArrayType(simple, nullable), !nullable),
                new Field("m", new MapType(StringType.STRING, new DecimalType(20, 3), nullable), true),
                new Field("i", IntervalType.DAY_TO_SECOND, true)));
        assertThat(TypeJson.parse(TypeJson.print(type))).isEqualTo(type);
    }

    @Test
    void printsSparksNames() {
        assertThat(TypeJson.print(new ArrayType(SimpleType.INT, true)))
                .isEqualTo("{\"type\":\"array\",\"elementType\":\"integer\",\"containsNull\":true}");
        assertThat(TypeJson.print(IntervalType.YEAR_TO_MONTH)).isEqualTo("\"interval year to month\"");
    }

    @Test
    void readsMembersInAnyOrderAndPassesOverMetadata() {
        assertThat(TypeJson.parse("""
                { "fields": [{"metadata": {"a": [1.5e3, null]}, "name": "\\u00e9\\n", "nullable": false, "type": "long"}],
                  "type": "struct" }
                """)).isEqualTo(new StructType(List.of(new Field("é\n", SimpleType.LONG, false))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a INT", "\"lon", "\"long\" x", "{\"type\":\"array\"}", "\"interval day to year\""})
    void refusesWhatIsNoType(String text) {
        assertThatThrownBy(() -> TypeJson.parse(text)).hasMessageContaining("INVALID_JSON_DATA_TYPE");
    }
}
