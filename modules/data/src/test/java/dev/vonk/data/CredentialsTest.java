package dev.vonk.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
    @ParameterizedTest
    @ValueSource(strings = {"password", "PWD", "db.passwd", "ssl.passphrase", "apiKey", "fs.s3a.access.key"})
    void hidesASecretUnderEachOfItsNames(String key) {
        assertThat(Credentials.shown(key, "hunter2")).isEqualTo(Credentials.HIDDEN);
        assertThat(Credentials.scrub("refused hunter2", Map.of(key, "hunter2")))
                .isEqualTo("refused " + Credentials.HIDDEN);
        assertThat(SecretText.mask(key + "=hunter2", _ -> "*")).isEqualTo(key + "=*");
    }

    @Test
    void leavesTheNameOfAProviderInAMessage() {
        assertThat(Credentials.scrub("no class a.Keys", Map.of("fs.s3a.aws.credentials.provider", "a.Keys")))
                .isEqualTo("no class a.Keys");
    }
}
