package dev.vonk.app.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.Credentials;
import dev.vonk.data.Settings;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.AlphaChars;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {
    private static String shown(String text) {
        return new Redaction(Settings.DEFAULTS).of(text, Integer.MAX_VALUE);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE t USING jdbc OPTIONS (user 'ann', password 'hunter2')",
                "OPTIONS (PASSWORD\n = \"hunter2\")",
                "OPTIONS ('fs.s3a.secret.key' = 'hunter2')",
                "OPTIONS (`fs.azure.account.key.shop.dfs.core.windows.net` 'hunter2')",
                "OPTIONS ('fs.azure.sas.box.shop.blob.core.windows.net' 'hunter2')",
                "OPTIONS (password'hunter2')",
                "OPTIONS (password r'hunter2')",
                "OPTIONS (password 'a' 'hunter2')",
                "OPTIONS (password 'it''s hunter2')",
                "OPTIONS (password 'it\\'s hunter2')",
                "OPTIONS (password 'hunter2",
                "OPTIONS (url 'jdbc:postgresql://db/shop?user=ann&password=hunter2&ssl=true')",
                "OPTIONS (url 'jdbc:sqlserver://db;pwd={a;hunter2}')",
                "OPTIONS (url 'jdbc:oracle:thin:ann/hunter2@db:1521:shop')",
                "SELECT * FROM csv.`s3a://ann:a/b@hunter2@bucket/file`",
                "SELECT * FROM csv.`https://shop/file?sv=1&sig=hunter2`",
                "SELECT map('api_key', 'hunter2'), 'Bearer hunter2hunter2'",
                "SET spark.hadoop.fs.s3a.secret.key = a hunter2",
                "DECLARE VARIABLE db_password STRING DEFAULT 'hunter2'",
                "SELECT aes_decrypt(unhex(card), 'hunter2hunter222') FROM t",
                "Condition: (password#3 = 'hunter2')",
                "SELECT 'hunter2' FROM t WHERE token IN ('hunter2')"
            })
    void hidesCredentials(String text) {
        assertThat(shown(text)).doesNotContain("hunter2").contains(Credentials.HIDDEN);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT token, count(*) FROM words a JOIN stops b ON a.token = b.token WHERE kind = 'token' AND lang = 'nl'",
                "UPDATE users SET password = NULL WHERE name = 'ann'",
                "SELECT * FROM csv.`abfss://box@shop.dfs.core.windows.net/file`"
            })
    void leavesOtherTextAlone(String text) {
        assertThat(shown(text)).isEqualTo(text);
    }

    @Property(tries = 200, seed = "7")
    void hidesAnyQuotedPassword(
            @ForAll @AlphaChars @Chars({' ', '\n', '\'', '"', '\\', ';', '=', ')'}) @StringLength(max = 30)
                    String start) {
        String literal = start.replace("\\", "\\\\").replace("'", "\\'") + "12345";
        assertThat(shown("OPTIONS (password '" + literal + "', dbtable 'orders')"))
                .isEqualTo("OPTIONS (password '" + Credentials.HIDDEN + "', dbtable 'orders')");
    }

    @Test
    void aSecretThatWasMetIsHiddenWhereItStandsAlone() {
        Redaction redaction = new Redaction(Settings.DEFAULTS
                .with("spark.executorEnv.SHOP_API_KEY", "from-setting")
                .with("shop.url", "postgres://ann:from-address@db/shop")
                .with("shop.credential.enabled", "true"));
        var _ = redaction.of("OPTIONS (password 'from-sql')", 100);
        assertThat(redaction.of("true: from-setting, from-address, from-sql", 100))
                .startsWith("true: ")
                .doesNotContain("from-");
        assertThat(redaction.settings().toString()).doesNotContain("from-").contains("postgres://ann:");
    }

    @Test
    void usersCanNameMore() {
        Redaction redaction = new Redaction(Settings.DEFAULTS
                .with("spark.redaction.regex", "(?i)pin")
                .with("shop.PIN", "4711")
                .with("spark.sql.redaction.string.regex", "NL\\d\\d[A-Z]+\\d+"));
        assertThat(redaction.settings()).containsEntry("shop.PIN", Credentials.HIDDEN);
        assertThat(redaction.of("iban = 'NL00BANK0123'", 100)).isEqualTo("iban = '" + Credentials.HIDDEN + "'");
    }

    @Test
    void longTextIsSearchedWholeAndThenCut() {
        String text = "password '" + "\\' ".repeat(200_000) + "' " + "x".repeat(100);
        assertThat(new Redaction(Settings.DEFAULTS).of(text, 32)).isEqualTo("password '" + Credentials.HIDDEN + "' x…");
    }
}
