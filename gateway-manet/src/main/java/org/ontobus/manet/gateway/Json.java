package org.ontobus.manet.gateway;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.problems.Versions;
import org.ontobus.ontology.syntax.JsonInput;

/** The node's messages and the gateway's records. Each has a {@code format}, and what a later release adds is passed over. */
final class Json {
    static final int FORMAT = 1;
    private static final ObjectMapper MAPPER = new ObjectMapper(JsonInput.withLongStrings())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .enable(DeserializationFeature.USE_LONG_FOR_INTS);

    private Json() {}

    static byte[] write(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** @throws RefusedException which names it as {@code what} */
    static <T> T read(byte[] bytes, Class<T> type, String what) {
        try {
            JsonNode tree = MAPPER.readTree(bytes);
            Versions.require(what, tree.path("format").asLong(), FORMAT);
            return MAPPER.treeToValue(tree, type);
        } catch (IOException e) {
            throw new RefusedException(Code.MALFORMED, what + " cannot be read");
        }
    }
}
