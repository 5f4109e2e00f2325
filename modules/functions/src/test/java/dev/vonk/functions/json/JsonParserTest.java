package dev.vonk.functions.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.vonk.data.memory.Scratch;
import dev.vonk.functions.json.JsonParser.Token;
import dev.vonk.functions.row.Text;
import dev.vonk.functions.row.TextWriter;
import java.util.Random;
import org.junit.jupiter.api.Test;

class JsonParserTest {
    private static final String DOCUMENT = """
            {"a":1,"é":{"b":"x", "a longer name":[{},{"b":null}]},
            "a name that is longer than a label" : 2,'c':{"a":3}}""";

    private static String copied(JsonParser parser, Text text) {
        TextWriter out = new TextWriter(0, new Scratch());
        try {
            Token token = parser.open(text);
            if (token != null) {
                JsonPrinting.copy(parser, token, out, JsonPrinting.FEWEST_ESCAPES);
            }
            return out.since(0).toString();
        } catch (JsonParser.Malformed e) {
            return e.problem();
        }
    }

    @Test
    void earlierDocumentsChangeNothing() {
        Random random = new Random(1);
        JsonParser used = new JsonParser(JsonSyntax.LENIENT);
        for (int round = 0; round < 20_000; round++) {
            StringBuilder document = new StringBuilder(DOCUMENT);
            for (int changes = random.nextInt(3); changes > 0; changes--) {
                int at = random.nextInt(document.length() - 8);
                int from = random.nextInt(DOCUMENT.length() - 8);
                document.replace(at, at + random.nextInt(8), DOCUMENT.substring(from, from + random.nextInt(8)));
            }
            byte[] data = (document + " ".repeat(random.nextInt(30))).getBytes(UTF_8);
            Text text = new Text(data).narrow(0, random.nextInt(4) == 0 ? random.nextInt(data.length) : data.length);
            assertThat(copied(used, text)).isEqualTo(copied(new JsonParser(JsonSyntax.LENIENT), text));
        }
    }
}
