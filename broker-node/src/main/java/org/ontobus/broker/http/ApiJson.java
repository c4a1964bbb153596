package org.ontobus.broker.http;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;

/** How the API's records are written as JSON, for the node and for its clients. */
public final class ApiJson {
    public static final int MAX_REQUEST_BYTES = 128 << 20;

    /** A mapper keeps thousands of the keys that it has read. */
    private static final int MAX_KEY_CHARS = 1024;

    /** Reads answers, which a later release may add to, and writes both ways. */
    public static final ObjectMapper MAPPER = builder(StreamReadConstraints.DEFAULT_MAX_NAME_LEN)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .build();

    /** What a request leaves out is empty, and a key that is not known is an error. */
    static final ObjectMapper REQUESTS = builder(MAX_KEY_CHARS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .defaultSetterInfo(JsonSetter.Value.construct(Nulls.AS_EMPTY, Nulls.FAIL))
            .build();

    private ApiJson() {}

    private static JsonMapper.Builder builder(int keyChars) {
        StreamReadConstraints limits = StreamReadConstraints.builder()
                .maxNameLength(keyChars)
                .maxStringLength(MAX_REQUEST_BYTES)
                .build();
        return JsonMapper.builder(
                        JsonFactory.builder().streamReadConstraints(limits).build())
                // The numbers in the rows of queries keep their digits.
                .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
                .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
                .enable(SerializationFeature.WRITE_ENUMS_USING_TO_STRING)
                .enable(DeserializationFeature.READ_ENUMS_USING_TO_STRING);
    }
}
