package org.ontobus.broker.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Nothing here opens a connection. */
class SameOriginTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            false | true  | pages.test:1  |                        | false
            false | false | bus.test      | https://bus.test       | true
            true  | false | 192.0.2.1:1   | https://192.0.2.1:1    | true
            true  | false | 192.0.2.1:1   | http://192.0.2.1:1     | false
            true  | false | pages.test:1  | https://pages.test:1   | false
            true  | true  | node.test:1   | https://node.test:1    | true
            true  | true  | node.test:1   | https://pages.test     | false
            true  | true  | node.test:1   | null                   | false
            """)
    void aHostAndAnOriginMustBeTheNodesOwn(
            boolean beyondLoopback, boolean users, String host, String origin, boolean allowed) {
        SameOrigin own = new SameOrigin("https", beyondLoopback, List.of(SameOrigin.parse("https://bus.test")));
        Head head = new Head(
                "GET", "/", origin == null ? Map.of("host", host) : Map.of("host", host, "origin", origin), "");

        assertThat(own.objection(head, users, false).isEmpty()).isEqualTo(allowed);
    }
}
