package dev.vonk.planner.analyzer;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnNamesTest {
    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '"', textBlock = """
            t.A                                  => A
            -a                                   => (- a)
            negative(a)                          => negative(a)
            A + 1                                => (A + 1)
            a <> b                               => (NOT (a = b))
            s || s                               => concat(s, s)
            SUBSTR(s, 1)                         => substr(s, 1, 2147483647)
            cast(A as string)                    => A
            cast(a + 1 as string)                => CAST((a + 1) AS STRING)
            cast(st.f as string)                 => CAST(st.f AS STRING)
            cast(a as long) + 1                  => (CAST(a AS BIGINT) + 1)
            st.g                                 => g
            st['f']                              => st.f
            t.st.f + 1                           => (st.f + 1)
            ar[0]                                => ar[0]
            cast(m.k as int)                     => CAST(m[k] AS INT)
            (a, b)                               => named_struct(a, a, b, b)
            struct(a as z)                       => struct(a AS z)
            a not in (1, 2)                      => (NOT (a IN (1, 2)))
            a between 1 and 2                    => between(a, 1, 2)
            s not like 'a'                       => (NOT s LIKE a)
            p is true                            => (p <=> true)
            case a when 1 then 'x' end           => CASE WHEN (a = 1) THEN x END
            if(p, 1, 2)                          => (IF(p, 1, 2))
            extract(year from d)                 => extract(year FROM d)
            d + 1                                => date_add(d, 1)
            d - interval 1 month                 => d - INTERVAL '1' MONTH
            date'2020-1-1'                       => DATE '2020-01-01'
            1e10                                 => 1.0E10
            x'1F'                                => X'1F'
            current_date                         => current_date()
            count(*)                             => count(1)
            count(distinct a, b)                 => count(DISTINCT a, b)
            sum(a) filter (where p)              => sum(a) FILTER (WHERE p)
            first(a, true)                       => first(a)
            (select max(c) from u where c = t.a) => scalarsubquery(a)
            a in (select a from u)               => (a IN (listquery()))
            a as x, x + 1                        => (lateralAliasReference(x) + 1)
            """)
    void namesAnItemAsSparkDoes(String item, String name) {
        assertThat(new Fixture()
                        .analyze("select " + item + " from t")
                        .output()
                        .getLast()
                        .name())
                .isEqualTo(name);
    }
}
